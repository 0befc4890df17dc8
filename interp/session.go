package interp

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/heap"
	"mook/interp/internal/savefile"
	"mook/interp/internal/trace"
	"mook/interp/internal/world"
	"mook/lang"
)

// ErrQuit is what Run returns when a script says quit.
var ErrQuit = errors.New("quit")

// The limits that Options can change.
const (
	defaultMaxSteps  = 100_000_000
	defaultMaxMemory = 1 << 30
)

// A Session is one GM's table: the rules in force, the battle and the dice.
// It is not safe for concurrent use.
type Session struct {
	options  Options
	now      moment      // its cast and state are as of the last capture
	world    world.World // the live cast and state
	history  history
	out      narrator
	drafts   map[string]string // edited rules that had mistakes, by folded name
	notebook notebook
	saver    saver

	// Of the statement under way.
	ctx     context.Context
	steps   int64 // left
	touched touched
	supply  *supply
	answers []string     // to its questions about dice
	tracing *trace.Trace // nil unless why is running it
	walk    walk
	using   []string // the files that are being read

	tests    *[]TestResult // nil unless tests are being run
	checking *checkup      // nil unless nothing is being run
}

// New starts a session.
func New(options Options) *Session {
	options.MaxSteps = cmp.Or(options.MaxSteps, defaultMaxSteps)
	options.MaxMemory = cmp.Or(options.MaxMemory, defaultMaxMemory)
	s := &Session{options: options, ctx: context.Background(), world: world.World{State: engine.NewState(), Heap: heap.New()}}
	s.out.session, s.drafts = s, map[string]string{}
	if options.Seed != nil {
		s.reseed(0)
	} else {
		seed := rand.Int64N(1_000_000) // short enough to copy down
		s.now.dice = cup{seed: seed, rand: dice.NewRand(seed), secret: true}
	}
	s.capture()
	return s
}

// Run plays a script, and stops at its first mistake, which is a *lang.Error.
// The statement that failed or was cancelled has changed nothing.
func (s *Session) Run(ctx context.Context, file *lang.File) error {
	stmts, errs := savefile.Parse(file)
	if len(errs) > 0 {
		return errs[0]
	}
	return s.start(ctx, file, stmts)
}

func (s *Session) start(ctx context.Context, file *lang.File, stmts []lang.Stmt) error {
	s.ctx, s.using = ctx, []string{cleanPath(file.Name)}
	defer func() { s.ctx, s.using = context.Background(), nil }()
	return firstMistake(s.play(stmts))
}

// A Status is what a prompt shows.
type Status struct {
	Rulebook string
	Round    int64
	Open     bool // the round has begun and not ended
	Over     bool
	ToAct    []string // who has yet to act in the open round
}

// Status describes the present moment.
func (s *Session) Status() Status {
	state := s.world.State
	status := Status{Rulebook: s.rulebookName(), Round: state[engine.Rounds], Open: state[engine.Open] != 0, Over: s.finished()}
	if status.Open && !status.Over {
		status.ToAct = s.yetToAct()
	}
	return status
}

// finished reports whether a battle has been fought to its end, as one that nobody opposes has not.
func (s *Session) finished() bool {
	state := s.world.State
	return state[engine.Over] != 0 && state[engine.Contested]|state[engine.Decided] != 0
}

// mistakes are all that the checker found in one statement.
type mistakes []*lang.Error

func (m mistakes) Error() string { return m[0].Error() }

// failed is the error for what the checker found, and nil if it found nothing.
func failed(errs []*lang.Error) error {
	if len(errs) == 0 {
		return nil
	}
	return mistakes(errs)
}

func firstMistake(err error) error {
	if all, ok := err.(mistakes); ok {
		return all[0]
	}
	return err
}
