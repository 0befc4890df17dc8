package manual

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mook/docs"
	"mook/interp/internal/check"
	"mook/lang"
)

// A section is a heading of the docs, and the text up to the next.
type section struct {
	chapter, heading, body string
	topics                 []string
}

// topicWord finds a word in code quotes, or a heading's first word.
var topicWord = regexp.MustCompile("^(\\pL+)|`(\\w+)[^`]*`")

var sections = sync.OnceValue(func() []section { return slices.Concat(cut(docs.Page("language")), cut(docs.Page("experiments"))) })

// cut divides a page at its headings. One with no text of its own is no topic.
func cut(page string) []section {
	var all []section
	var title, chapter string
	fenced := false
	for line := range strings.Lines(page) {
		fenced = fenced != strings.HasPrefix(line, "```")
		marks, heading, _ := strings.Cut(strings.TrimSpace(line), " ")
		if fenced || marks == "" || strings.Trim(marks, "#") != "" {
			all[len(all)-1].body += line
			continue
		}
		s := section{chapter: chapter, heading: heading, topics: topicsIn(heading)}
		switch len(marks) {
		case 1:
			title, s.chapter = heading, heading
		case 2:
			chapter, s.chapter = heading, title
		}
		all = append(all, s)
	}
	for i := range all {
		if all[i].body = strings.TrimSpace(all[i].body); all[i].body == "" {
			all[i].topics = nil
		}
	}
	return all
}

func topicsIn(heading string) []string {
	var topics []string
	for _, match := range topicWord.FindAllStringSubmatch(heading, -1) {
		if word := lang.Fold(match[1] + match[2]); word != "the" && word != "a" && !slices.Contains(topics, word) {
			topics = append(topics, word)
		}
	}
	if heading == "Builtins" {
		topics = append(topics, check.Builtins()...)
	}
	return topics
}

// sectionsOn puts a section that is titled with a topic before those that only list it.
func sectionsOn(topic string) []section {
	var found []section
	for _, s := range sections() {
		if lang.Fold(s.heading) == topic {
			found = slices.Insert(found, 0, s)
		} else if slices.Contains(s.topics, topic) {
			found = append(found, s)
		}
	}
	return found
}
