package lang

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Paint colours the parts of a message. A nil function leaves its part plain.
type Paint struct {
	Error, Warning func(string) string // the word "error" or "warning", and the caret
	Cause          func(string) string
	Hint           func(string) string // the words "hint" and "note", and a note's caret
	Faint          func(string) string // the margin
}

// Render gives the whole message, safe for a terminal and ending in a line feed:
//
//	fight.mook:3:7: error: `round` takes its count after an x
//	  3 | round 3
//	    |       ^
//	hint: write `round x3`
func (e *Error) Render(p Paint) string {
	var b strings.Builder
	level, colour := "error", p.Error
	if e.Warning {
		level, colour = "warning", p.Warning
	}
	fmt.Fprintf(&b, "%s%s %s\n", Printable(e.At.prefix()), paint(colour, level+":"), paint(p.Cause, e.Cause))
	e.At.quote(&b, p.Faint, colour)
	if e.Hint != "" {
		fmt.Fprintf(&b, "%s %s\n", paint(p.Hint, "hint:"), Printable(e.Hint))
	}
	for _, n := range e.Notes {
		fmt.Fprintf(&b, "%s%s %s\n", Printable(n.At.prefix()), paint(p.Hint, "note:"), Printable(n.Text))
		n.At.quote(&b, p.Faint, p.Hint)
	}
	return b.String()
}

func paint(colour func(string) string, s string) string {
	if colour == nil {
		return Printable(s)
	}
	return colour(Printable(s))
}

func (s Span) quote(b *strings.Builder, margin, caret func(string) string) {
	if s.File == nil {
		return
	}
	line, _ := s.Position()
	text, col, width := s.Excerpt()
	number := strconv.Itoa(line)
	fmt.Fprintf(b, "  %s\n", strings.TrimRight(paint(margin, number+" |")+" "+text, " "))
	fmt.Fprintf(b, "  %s %s%s\n", paint(margin, strings.Repeat(" ", len(number))+" |"),
		strings.Repeat(" ", col), paint(caret, strings.Repeat("^", width)))
}

// An excerpt shows about this many bytes on each side of the span's start.
const excerptReach = 100

// cells measures alike in every locale, so that a message is the same everywhere.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Excerpt gives the line on which the span starts, printable and cut short if
// it is long. The caret goes after col screen cells and is width cells wide.
func (s Span) Excerpt() (line string, col, width int) {
	if s.File == nil {
		return "", 0, 0
	}
	text := s.File.Text
	from, to := max(0, s.Start-excerptReach), min(len(text), s.Start+excerptReach)
	for from < s.Start && !utf8.RuneStart(text[from]) {
		from++
	}
	for to > s.Start && to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	var head, tail string
	if i := strings.LastIndexAny(text[from:s.Start], "\r\n"); i >= 0 {
		from += i + 1
	} else if from > 0 {
		head = "..."
	}
	if i := strings.IndexAny(text[s.Start:to], "\r\n"); i >= 0 {
		to = s.Start + i
	} else if to < len(text) {
		tail = "..."
	}
	before := head + Printable(text[from:s.Start])
	marked := Printable(text[s.Start:min(s.End, to)])
	return before + Printable(text[s.Start:to]) + tail, cells.StringWidth(before), max(1, cells.StringWidth(marked))
}
