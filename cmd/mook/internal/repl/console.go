package repl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"mook/cmd/mook/internal/autosave"
	"mook/cmd/mook/internal/display"
	"mook/cmd/mook/internal/files"
	"mook/interp"
	"mook/lang"
)

// A console is what a session has only when a GM sits at a terminal.
type console struct {
	session  *interp.Session
	display  *display.Display
	terminal *terminal
	typed    *lang.File // the statement that is running
	autosave autosave.File
	unsaved  bool     // the autosave is failing, and the GM has been told
	toAct    []string // as last shown
}

// Interactive reads from the terminal. The host is made around the function
// that writes files, which here has more freedom than a script's.
func Interactive(options func(Writer) interp.Options, d *display.Display) (*REPL, error) {
	c := &console{display: d}
	r := &REPL{ctx: context.Background(), display: d, console: c, input: &input{name: "<input>"}}
	chosen := options(c.write)
	chosen.Host.Ask, chosen.Host.Edit = r.input.ask, edit
	c.session = interp.New(chosen)
	var err error
	if c.terminal, err = openTerminal(d.Out, completer{c.session, r.input, d.Out}); err != nil {
		return nil, err
	}
	r.session, r.input.source = c.session, c.terminal
	// Between statements, too, Ctrl-C must not end the session.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return r, nil
}

// A Writer stores a save or an export.
type Writer = func(path string, data []byte) error

// write lets a file go anywhere if the GM has just typed its path in full. Any
// other path may be a stranger's choice, and stays below the working folder.
func (c *console) write(path string, data []byte) error {
	if c.typed != nil && writesTo(c.typed, path) {
		return files.Write(path, data)
	}
	return files.WriteBelow(".", path, data)
}

func writesTo(file *lang.File, path string) bool {
	statements, _ := lang.Parse(file)
	return slices.ContainsFunc(statements, func(statement lang.Stmt) bool {
		var target lang.Expr
		switch s := statement.(type) {
		case *lang.Save:
			target = s.Path
		case *lang.Command:
			if s.Word == "export" {
				target = s.Arg
			}
		}
		text, ok := target.(*lang.Text)
		return ok && len(text.Holes) == 0 && strings.Join(text.Parts, "") == path
	})
}

// settle follows each statement, given how it ended.
func (c *console) settle(outcome error) {
	if errors.Is(outcome, context.Canceled) {
		c.terminal.drop()
	}
	c.keep()
	status := c.session.Status()
	if !status.Open || status.Over {
		c.toAct = nil
	} else if c.toAct == nil || !slices.Equal(status.ToAct, c.toAct) {
		c.toAct = append([]string{}, status.ToAct...)
		if !c.display.Quiet {
			c.display.Out.Paragraph(yetToAct(status.ToAct), c.display.Out.Dim)
		}
	}
}

func (c *console) keep() {
	err := c.autosave.Keep(c.session.Save())
	if err != nil && !c.unsaved {
		c.display.Error(&lang.Error{
			Warning: true,
			Cause:   fmt.Sprintf("this session is not being kept for `mook --resume`: %v", err),
			Hint:    "keep it yourself with `save \"FILE\"`",
		})
	}
	c.unsaved = err != nil
}

func (c *console) close() {
	if c.typed != nil {
		c.keep() // quit may have come at the end of a longer line
	}
	c.autosave.Close()
	c.terminal.editor.Close()
}
