package lang

import (
	"slices"
	"strings"
)

// longestDocLine keeps Doc quick for each of a great many nodes on one line.
const longestDocLine = 1000

// Doc gives the comment lines directly above a node that begins its line,
// without their #s, or else the comment that ends the node's first line.
func Doc(n Node) string {
	at := n.Span()
	if at.File == nil {
		return ""
	}
	src := at.File.Text
	_, indent := cutLastLine(src[max(0, at.Start-longestDocLine):at.Start])
	var lines []string
	if lead := Fold(strings.TrimFunc(indent, isSpace)); lead == "" || lead == "house" {
		above, _ := cutLastLine(src[:at.Start])
		for above != "" {
			var line string
			above, line = cutLastLine(above)
			if line = strings.TrimFunc(line, isSpace); !strings.HasPrefix(line, "#") {
				break
			}
			lines = append(lines, uncomment(line))
		}
	}
	if lines != nil {
		slices.Reverse(lines)
		return strings.Join(lines, "\n")
	}
	line := src[at.Start:min(len(src), at.Start+longestDocLine)]
	line = line[:lineLen(line)]
	if !strings.Contains(line, "#") {
		return ""
	}
	if comments := lex(line, 0).comments; len(comments) > 0 {
		return uncomment(line[comments[0].start:])
	}
	return ""
}

// cutLastLine splits text at its last line end, which it drops.
func cutLastLine(text string) (rest, line string) {
	i := strings.LastIndexAny(text, "\r\n")
	return strings.TrimSuffix(strings.TrimSuffix(text[:i+1], "\n"), "\r"), text[i+1:]
}

func uncomment(line string) string {
	return strings.TrimRight(strings.TrimPrefix(strings.TrimLeft(line, "#"), " "), " \t")
}
