package lang

// A File is a script's text, decoded to UTF-8.
type File struct {
	Name string
	Text string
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

// A Node is any piece of a syntax tree.
type Node interface{ Span() Span }

// Span lets a bare span stand wherever a node is wanted for its position.
func (s Span) Span() Span { return s }

type node struct{ span Span }

func (n node) Span() Span { return n.span }
