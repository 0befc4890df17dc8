package lang

import "strings"

const maxErrors = 100

// A mistake is the panic that abandons a statement. No other panic is recovered.
type mistake struct {
	err   *Error
	index int // of the token that was reached
}

// fail abandons the statement. A bad token is a better explanation than any
// that the caller has for stopping at it.
func (p *parser) fail(err *Error) {
	if p.tok().bad() {
		err = p.flaw()
	}
	panic(&mistake{err, p.cursor.Cursor()})
}

// try runs read. If that fails, it puts the parser back where it was.
func (p *parser) try(read func()) (m *mistake) {
	start, outer := p.cursor.Checkpoint, p.context
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *mistake:
			m, p.cursor.Checkpoint, p.context = r, start, outer
		default:
			panic(r)
		}
	}()
	read()
	return nil
}

// items reads statements, fields or rows up to a closing brace or the end of
// the file, and notes the mistakes of each.
func (p *parser) items(commas bool, item func()) {
	for !p.done {
		switch t := p.tok(); {
		case t.kind == endOfFile, t.sym == "}" && !t.unpaired:
			return
		case p.atEnd(commas):
			p.next()
		default:
			if m := p.try(item); m != nil {
				p.report(m)
				p.skip(m, commas)
				p.done = p.done || len(p.errors) == maxErrors || p.tok().kind == endOfFile
			}
		}
	}
}

func (p *parser) report(m *mistake) {
	// A stray closer after another mistake is most often part of that one.
	t := &p.tokens[m.index]
	if !p.done && (len(p.errors) == 0 || !t.unpaired || closers[t.sym] != "") {
		p.errors = append(p.errors, m.err)
	}
}

func (p *parser) atEnd(commas bool) bool {
	t := p.tok()
	return t.kind <= lineEnd || t.sym == ";" || t.sym == "}" && !t.unpaired || commas && t.sym == ","
}

func (p *parser) endItem(commas bool) {
	if !p.atEnd(commas) {
		p.fail(p.unexpected("", ""))
	}
}

// skip passes over the item that held a mistake. If a bracket in it is never
// closed, the lines indented beneath it go too.
func (p *parser) skip(m *mistake, commas bool) {
	first, depth, indent := p.tok(), 0, -1
	for t := first; t.kind != endOfFile; t = p.tok() {
		if p.cursor.Cursor() >= m.index {
			if depth == 0 && t != first && p.resumes(commas, indent) {
				return
			}
			t.named = true
		}
		if t.unpaired && closers[t.sym] != "" && indent < 0 {
			indent = p.indent(first)
		}
		depth += p.next().nesting()
	}
}

func (p *parser) resumes(commas bool, indent int) bool {
	switch t, next := p.tok(), p.peek(1); {
	case t.sym == ",":
		return commas && indent < 0 && next.kind == word && (p.peek(2).sym == ":" || p.peek(2).sym == "=")
	case indent >= 0 && t.kind == lineEnd:
		return p.indent(next) <= indent
	case indent >= 0 && t.sym == ";":
		return false
	}
	return p.atEnd(false)
}

// indent counts the blanks that begin a token's line.
func (p *parser) indent(t *token) int {
	_, line := cutLastLine(p.file.Text[:t.start])
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// unclosed words the error for the opener at hand. Pairing blames the outermost
// brace when an inner one has taken its closer, which the indents give away.
func (p *parser) unclosed() *Error {
	blamed := p.tok()
	var open []*token
	for n, firstLine := 1, true; p.peek(n).kind != endOfFile; n++ {
		t := p.peek(n)
		if t.kind == openText && firstLine {
			return p.unclosedText(t)
		}
		firstLine = firstLine && t.kind != lineEnd
		if t.nesting() > 0 {
			open = append(open, t)
		} else if t.nesting() < 0 {
			if len(open) == 0 {
				break
			}
			inner := open[len(open)-1]
			if blamed.sym == "{" && t.sym == "}" && p.peek(n-1).kind == lineEnd && p.indent(t) < p.indent(inner) {
				blamed = inner
				break
			}
			open = open[:len(open)-1]
		}
	}
	return Errorf(p.at(blamed), "this `%s` is never closed", blamed.sym).Hintf("add the `%s` that ends it", closers[blamed.sym])
}
