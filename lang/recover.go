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
	panic(&mistake{err, p.pos})
}

// try runs read. If that fails, it puts the parser back where it was.
func (p *parser) try(read func()) (m *mistake) {
	start, outer := p.pos, p.context
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *mistake:
			m, p.pos, p.context = r, start, outer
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
	// A stray closer after an unclosed text or bracket is most often part of that mistake.
	t := &p.tokens[m.index]
	if !p.done && (!p.unbalanced || !t.unpaired || closers[t.sym] != "") {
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
		if p.pos >= m.index {
			if depth == 0 && t != first && p.resumes(commas, indent) {
				return
			}
			t.named = true
		}
		if t.unpaired && closers[t.sym] != "" && indent < 0 {
			indent = p.indent(first)
		}
		p.unbalanced = p.unbalanced || indent >= 0 || t.kind == openText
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
	blamed, firstLine := p.tok(), true
	closes := len(p.tokens)
	for i := p.pos + 1; i < closes; i++ {
		t := &p.tokens[i]
		if t.kind == openText && firstLine {
			return p.unclosedText(t)
		}
		firstLine = firstLine && t.kind != lineEnd
		end := i + int(t.width)
		if p.is("{") && t.sym == "{" && end > i && p.tokens[end-1].kind == lineEnd && p.indent(&p.tokens[end]) < p.indent(t) {
			blamed, closes = t, end
		}
	}
	return Errorf(p.at(blamed), "this `%s` is never closed", blamed.sym).Hintf("add the `%s` that ends it", closers[blamed.sym])
}
