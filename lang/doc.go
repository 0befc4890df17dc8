// Package lang reads mook scripts: it turns text into a syntax tree, lays text
// out, and words the errors of every later stage. It knows no game and runs nothing.
//
// Reading has three steps.
//
// The lexer (lexer.go) never fails. It pairs brackets, splits a text at its
// holes, and leaves whatever it cannot read as a bad token. Then the line ends
// that do not end a statement are dropped (lines.go).
//
// A statement that begins with a keyword is matched by participle, against the
// struct tags in grammar_*.go. Those forms have slots, which call back into
// the hand-written parser (parse_*.go) for expressions, where precedence
// matters, and for whatever stands in brackets, where recovery does.
//
// A mistake abandons the innermost statement, field or row. It is worded in
// mistakes.go, and reading goes on with the next one.
//
// Keywords are not reserved, so the parser cannot always tell `Show flees`, an
// order, from `show flees`, a command. It prefers the keyword, and leaves the
// choice to the checker through [AsOrder] and [Phrase].Misread.
//
// No tree is deeper than about 20,000 nodes, so any pass may recurse over one.
package lang
