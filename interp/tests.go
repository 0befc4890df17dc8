package interp

import (
	"context"
	"maps"
	"slices"

	"mook/interp/internal/savefile"
	"mook/lang"
)

// A TestResult is how one test ended. Err is nil if it passed.
type TestResult struct {
	Name string
	Err  error
}

// Test plays a script and its tests, with seed 0 unless it is told another. It
// does nothing if there are no tests. The error is a mistake outside any test.
func (s *Session) Test(ctx context.Context, file *lang.File) ([]TestResult, error) {
	stmts, errs := savefile.Parse(file)
	if len(errs) > 0 {
		return nil, errs[0]
	}
	if !slices.ContainsFunc(stmts, func(stmt lang.Stmt) bool { _, ok := stmt.(*lang.Test); return ok }) {
		return nil, nil
	}
	if s.now.dice.secret {
		s.reseed(0)
	}
	var results []TestResult
	s.tests = &results
	defer func() { s.tests = nil }()
	err := s.start(ctx, file, stmts)
	return results, err
}

// test runs from the present moment, and then goes back to it.
func (s *Session) test(t *lang.Test) error {
	if s.tests == nil && s.checking == nil {
		return nil
	}
	before := s.capture()
	if c := s.checking; c != nil {
		defer func(was checkup) { c.excused, c.blind, c.changed, c.fickle = was.excused, was.blind, false, was.fickle }(*c)
		c.excused = maps.Clone(c.excused)
	}
	err := s.apart(func() error { return s.play(t.Body.Stmts) })
	s.restore(before)
	if s.checking != nil {
		return err
	}
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	if err == ErrQuit {
		err = nil
	}
	*s.tests = append(*s.tests, TestResult{t.Name, firstMistake(err)})
	return nil
}
