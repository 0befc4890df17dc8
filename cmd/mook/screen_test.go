//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// giveUp only bounds a test that has already failed.
const giveUp = time.Minute

const (
	ctrlC = "\x03"
	ctrlD = "\x04"
	up    = "\x1b[A"
)

var escapes = regexp.MustCompile(`\x1b\[[?0-9;]*[A-Za-z]`)

// A screen is mook running on a pseudo-terminal.
type screen struct {
	*testing.T
	command *exec.Cmd
	keys    *os.File
	output  chan string
	raw     string // all that it has written
	seen    int    // how much of raw has been waited for
}

// A home has a working folder, and the state of the sessions started there.
type home string

func newHome(t *testing.T) home {
	t.Parallel()
	h := home(t.TempDir())
	if err := os.Mkdir(h.path("campaign"), 0o777); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h home) path(name string) string { return filepath.Join(string(h), name) }

func (h home) write(t *testing.T, name, text string) {
	if err := os.WriteFile(h.path(name), []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

// start runs mook, taking each word with an = in it for the environment, and
// waits for the first prompt. The terminal has no size, which readline dislikes.
func (h home) start(t *testing.T, words ...string) *screen {
	s := &screen{T: t, command: exec.Command("mook"), output: make(chan string, 1024)}
	s.command.Dir = h.path("campaign")
	s.command.Env = []string{"PATH=" + os.Getenv("PATH"), "TERM=xterm", "XDG_STATE_HOME=" + h.path("state")}
	for _, word := range words {
		if strings.Contains(word, "=") {
			s.command.Env = append(s.command.Env, word)
		} else {
			s.command.Args = append(s.command.Args, word)
		}
	}
	var err error
	if s.keys, err = pty.Start(s.command); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	go func() {
		defer close(s.output)
		chunk := make([]byte, 4096)
		for n, err := s.keys.Read(chunk); err == nil; n, err = s.keys.Read(chunk) {
			s.output <- string(chunk[:n])
		}
	}()
	return s.prompt()
}

func (s *screen) kill() {
	s.command.Process.Kill()
	s.command.Wait()
	s.keys.Close()
}

func (s *screen) press(keys string) *screen {
	s.keys.WriteString(keys)
	return s
}

// until waits for raw output that is newer than the last waited for, and gives
// the text up to it.
func (s *screen) until(want string) string {
	s.Helper()
	for deadline := time.After(giveUp); !strings.Contains(s.raw[s.seen:], want); {
		chunk, alive := "", false
		select {
		case chunk, alive = <-s.output:
		case <-deadline:
		}
		if !alive {
			s.Fatalf("never saw %q in:\n%s", want, escapes.ReplaceAllString(s.raw, ""))
		}
		s.raw += chunk
	}
	from := s.seen
	s.seen += strings.Index(s.raw[from:], want) + len(want)
	return escapes.ReplaceAllString(s.raw[from:s.seen], "")
}

// see waits for text that is all in one colour.
func (s *screen) see(want string) *screen {
	s.Helper()
	s.until(want)
	return s
}

// listening is what mook writes before each prompt, to have pastes marked.
const listening = "\x1b[?2004h"

// prompt waits until keys will reach the line editor.
func (s *screen) prompt() *screen {
	s.Helper()
	return s.see(listening).see(" ")
}

// enter types a line, and checks what comes before the next prompt.
func (s *screen) enter(line string, wants ...string) *screen {
	s.Helper()
	s.press(line + "\r").see("\x1b[?2004l")
	reply := strings.ReplaceAll(s.until(listening), "\r", "")
	for _, want := range wants {
		if !strings.Contains("\n"+reply, want) {
			s.Fatalf("%q gave %q, which lacks %q", line, reply, want)
		}
	}
	if len(wants) == 0 && strings.Contains(reply, "error") {
		s.Fatalf("%q gave %q", line, reply)
	}
	return s.see(" ")
}

func (s *screen) quit() {
	s.Helper()
	s.press(ctrlD)
	if err := s.command.Wait(); err != nil {
		s.Errorf("mook ended with %v", err)
	}
}
