package lang

import (
	"slices"
	"strings"
)

// Doc gives the comment lines directly above a node that begins its line,
// without their #s, or else the comment that ends the node's first line.
func Doc(n Node) string {
	at := n.Span()
	if at.File == nil {
		return ""
	}
	above, indent := cutLastLine(at.File.Text[:at.Start])
	var lines []string
	if lead := Fold(strings.TrimSpace(indent)); lead == "" || lead == "house" {
		for above != "" {
			var line string
			above, line = cutLastLine(above)
			if line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")); !strings.HasPrefix(line, "#") {
				break
			}
			lines = append(lines, uncomment(line))
		}
	}
	if lines != nil {
		slices.Reverse(lines)
		return strings.Join(lines, "\n")
	}
	line := at.File.Text[at.Start:]
	line = line[:lineLen(line)]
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
