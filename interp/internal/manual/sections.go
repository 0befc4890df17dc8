package manual

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mook/docs"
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

// cut divides a page at its headings. Those with none beneath them are topics.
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
	return topics
}

// sectionOn is the first section on a topic that the docs are known to have.
func sectionOn(topic string) section {
	return sections()[slices.IndexFunc(sections(), func(s section) bool { return slices.Contains(s.topics, topic) })]
}
