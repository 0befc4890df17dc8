package lang

import (
	"fmt"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that a script may have.
const MaxSize = 8 << 20

// A File is a script's text, decoded to UTF-8. Its Text must not change once it is in use.
type File struct {
	Name string
	Text string
	// LinesBefore counts the lines that came earlier, if Text is a piece of a stream.
	LinesBefore int

	index sync.Once
	marks []position // at every markEvery bytes
}

// Decode reads UTF-8, or UTF-16 with a byte order mark. Bytes that are neither
// become U+FFFD, which Parse reports where it stands. An error is an *Error.
func Decode(name string, data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, &Error{Cause: fmt.Sprintf("%s cannot be read as text", name), Hint: "save it as UTF-8"}
	}
	return &File{Name: name, Text: string(text)}, nil
}

// checkSize allows for the growth of UTF-16, or of unreadable bytes, in decoding.
func (f *File) checkSize() *Error {
	if len(f.Text) > MaxSize && utf8.RuneCountInString(f.Text) > MaxSize {
		return tooLarge(f.Name)
	}
	return nil
}

func tooLarge(name string) *Error {
	return &Error{
		Cause: fmt.Sprintf("%s is over the limit of %d MB for a script", name, MaxSize>>20),
		Hint:  "split it, and bring the parts together with `use`",
	}
}

// A Span is a stretch of a file, in bytes. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Text is the source that the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

type position struct{ line, col int }

const markEvery = 256

// Position is where the span starts, counting lines and characters from 1. Nowhere is 0, 0.
func (s Span) Position() (line, col int) {
	f := s.File
	if f == nil {
		return 0, 0
	}
	f.index.Do(func() {
		f.marks = []position{{f.LinesBefore + 1, 1}}
		for i := 0; i+markEvery <= len(f.Text); i += markEvery {
			f.marks = append(f.marks, f.advance(f.marks[i/markEvery], i, i+markEvery))
		}
	})
	mark := s.Start / markEvery
	p := f.advance(f.marks[mark], mark*markEvery, s.Start)
	return p.line, p.col
}

func (f *File) advance(p position, from, to int) position {
	for i := from; i < to; i++ {
		switch c := f.Text[i]; {
		case c == '\n', c == '\r' && (i+1 == len(f.Text) || f.Text[i+1] != '\n'):
			p = position{p.line + 1, 1}
		case utf8.RuneStart(c):
			p.col++
		}
	}
	return p
}

// A Node is any piece of a syntax tree.
type Node interface{ Span() Span }

// Span lets a bare span stand wherever a node is wanted for its position.
func (s Span) Span() Span { return s }

type node struct{ span Span }

func (n node) Span() Span { return n.span }
