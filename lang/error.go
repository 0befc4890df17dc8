package lang

import "fmt"

// An Error is a mistake in a script, or a warning about one, as data.
type Error struct {
	At      Span
	Cause   string // in a GM's words; lower case, with no full stop
	Hint    string // the likely fix, if there is one
	Notes   []Note // other places that matter
	Warning bool
}

// A Note points at the other end of a conflict, or at the line that led to an error.
type Note struct {
	At   Span
	Text string
}

// Errorf makes an error at a node.
func Errorf(at Node, format string, args ...any) *Error {
	return &Error{At: at.Span(), Cause: fmt.Sprintf(format, args...)}
}

// Hintf sets the likely fix.
func (e *Error) Hintf(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Note adds another place.
func (e *Error) Note(at Node, text string) *Error {
	e.Notes = append(e.Notes, Note{at.Span(), text})
	return e
}

// Error gives "file:line:col: cause", or the cause alone if it has no position.
func (e *Error) Error() string { return Printable(e.At.prefix() + e.Cause) }

func (s Span) prefix() string {
	if s.File == nil {
		return ""
	}
	line, col := s.Position()
	return fmt.Sprintf("%s:%d:%d: ", s.File.Name, line, col)
}
