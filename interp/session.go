// Package interp runs mook scripts.
package interp

import (
	"context"
	"errors"

	"mook/lang"
)

// ErrQuit is what Run returns when a script says quit.
var ErrQuit = errors.New("quit")

// A Session is one GM's table: the rules in force, the battle and the dice.
type Session struct{ options Options }

// New starts a session.
func New(options Options) *Session { return &Session{options} }

// Run plays a script, and stops at its first mistake, which is a *lang.Error.
// The statement that failed or was cancelled has changed nothing.
func (s *Session) Run(ctx context.Context, file *lang.File) error { return errors.ErrUnsupported }

// A TestResult is how one test ended. Err is nil if it passed.
type TestResult struct {
	Name string
	Err  error
}

// Test plays a script and its tests. It does nothing if there are none. The
// error is a mistake outside any test.
func (s *Session) Test(ctx context.Context, file *lang.File) ([]TestResult, error) {
	return nil, errors.ErrUnsupported
}

// Check finds a script's mistakes and warnings without running it.
func (s *Session) Check(ctx context.Context, file *lang.File) []*lang.Error { return nil }

// A Status is what a prompt shows.
type Status struct {
	Rulebook string
	Round    int64
	Open     bool // the round has begun and not ended
	Over     bool
	ToAct    []string // who has yet to act in the open round
}

// Status describes the present moment.
func (s *Session) Status() Status { return Status{} }
