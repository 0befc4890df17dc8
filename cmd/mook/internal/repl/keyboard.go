package repl

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A terminal that is asked to marks both ends of a paste.
const (
	markPastes   = "\x1b[?2004h"
	unmarkPastes = "\x1b[?2004l"
	pasteStart   = "\x1b[200~"
	pasteEnd     = "\x1b[201~"
	deleteKey    = "\x1b[3~"
	tabSpaces    = "  "
)

var (
	// Readline stops reading after these keys, and must leave nothing in its own buffer.
	stopKey = regexp.MustCompile(`[\r\x03\x04]|` + regexp.QuoteMeta(deleteKey))
	// Where pastes are not marked, a tab that arrives with text behind it was not typed.
	pastedTabs = regexp.MustCompile(`\t[\t\r]*[^\x00-\x1f]`)
	// A NUL, which is Ctrl-Space, would look to readline like the end of the input.
	lineEnds = strings.NewReplacer("\r\n", "\r", "\n", "\r", "\x00", "")
)

// A keyboard feeds readline a line at a time. It keeps the rest of a paste where
// it can be looked at, and keeps pasted text from acting as keys.
type keyboard struct {
	keys    io.Reader
	mutex   sync.Mutex // readline reads on a goroutine of its own
	pending []byte
	deleted bool // the last key was Delete
}

func (k *keyboard) Read(p []byte) (int, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for len(k.pending) == 0 {
		burst, err := k.burst()
		if err != nil {
			return 0, err
		}
		k.pending = []byte(tame(burst))
	}
	part := k.pending[:min(len(p), len(k.pending))]
	if stop := stopKey.FindIndex(part); stop != nil {
		part = part[:stop[1]]
	}
	k.pending, k.deleted = k.pending[len(part):], bytes.HasSuffix(part, []byte(deleteKey))
	return copy(p, part), nil
}

func (k *keyboard) Close() error { return nil }

// burst reads what has arrived, and on to the end of any paste that it begins.
func (k *keyboard) burst() (string, error) {
	var burst []byte
	chunk := make([]byte, 64<<10)
	for len(burst) == 0 || bytes.LastIndex(burst, []byte(pasteStart)) > bytes.LastIndex(burst, []byte(pasteEnd)) {
		n, err := k.keys.Read(chunk)
		if err != nil {
			return "", err
		}
		burst = append(burst, chunk[:n]...)
	}
	return string(burst), nil
}

// tame ends every line with a carriage return, and turns pasted tabs into
// spaces, since to readline a tab asks for completion.
func tame(burst string) string {
	spaced := func(text string) string { return strings.ReplaceAll(text, "\t", tabSpaces) }
	var b strings.Builder
	for rest := lineEnds.Replace(burst); rest != ""; {
		var typed, pasted string
		typed, rest, _ = strings.Cut(rest, pasteStart)
		pasted, rest, _ = strings.Cut(rest, pasteEnd)
		b.WriteString(pastedTabs.ReplaceAllStringFunc(typed, spaced))
		b.WriteString(strings.Map(func(r rune) rune {
			if r != '\r' && unicode.IsControl(r) {
				return unicode.ReplacementChar
			}
			return r
		}, spaced(pasted)))
	}
	return b.String()
}

// peek shows a line that is waiting, after the first n.
func (k *keyboard) peek(n int) (string, bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for line := range bytes.SplitSeq(k.pending, []byte("\r")) {
		if n == 0 {
			return string(line), true
		}
		n--
	}
	return "", false
}

// drop forgets the rest of a paste.
func (k *keyboard) drop() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.pending = nil
}

func (k *keyboard) lastWasDelete() bool {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.deleted
}
