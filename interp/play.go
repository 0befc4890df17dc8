package interp

import (
	"mook/interp/internal/house"
	"mook/lang"
)

// play runs statements one after another, each all or nothing.
func (s *Session) play(stmts []lang.Stmt) error {
	return s.eachUnit(stmts, func(unit []lang.Stmt) error {
		if s.checking == nil {
			return s.atomically(unit)
		}
		s.watchSides(unit)
		return s.note(unit, s.atomically(unit))
	})
}

func (s *Session) atomically(unit []lang.Stmt) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	s.steps, s.answers = s.options.MaxSteps, nil
	if s.travels(unit[0]) {
		s.out.flush()
		return nil
	}
	if needsRules(unit[0]) { // first, because taking up the default rulebook is no step to undo
		if err := s.ready(); err != nil {
			return err
		}
	}
	before, mark := s.now, s.world.Heap.Mark()
	s.touched = touchedBy(unit)
	defer func() { s.touched = allCells }()
	if err := s.perform(unit); err != nil {
		s.restore(before)
		s.world.Heap.Release(mark)
		s.out.discard()
		return err
	}
	s.out.flush()
	if done := (step{stmts: unit, moment: before, answers: s.answers}); s.captureOnly(s.touched).differs(before) || s.checking.assumesChange() {
		done.weight = before.beyond(s.now)
		if _, resumes := unit[0].(*lang.Resume); resumes && len(s.history.undo)+len(s.history.redo) == 0 {
			return nil // the session starts here, and undoing that would only empty the table
		}
		s.history.record(done)
	} else if isQuery(unit[0]) {
		s.history.query = new(done)
	}
	return nil
}

// travels carries out a statement if it is undo or redo, which are no steps themselves.
func (s *Session) travels(stmt lang.Stmt) bool {
	command, ok := stmt.(*lang.Command)
	switch {
	case ok && command.Word == "undo":
		s.travel(&s.history.undo, &s.history.redo, "Undid", "undo")
	case ok && command.Word == "redo":
		s.travel(&s.history.redo, &s.history.undo, "Redid", "redo")
	default:
		return false
	}
	return true
}

// perform carries out one statement, or declarations that belong together.
func (s *Session) perform(unit []lang.Stmt) error {
	stmt := unit[0]
	if header, ok := stmt.(*lang.Rulebook); ok {
		return s.ownRulebook(header, unit[1:])
	}
	if s.now.program != nil {
		if order := s.now.program.KeywordOrder(s.names(), stmt); order != nil {
			return s.code(order)
		}
	}
	if len(unit) > 1 || house.IsDefinition(stmt) || s.isDeclaration(stmt) {
		return s.declare(unit)
	}
	switch stmt := stmt.(type) {
	case *lang.Command:
		return s.command(stmt)
	case *lang.Rolling:
		return s.rolling(stmt)
	case *lang.Let:
		return s.let(stmt)
	case *lang.Switch:
		return s.toggle(stmt)
	case *lang.DiceMode:
		return s.diceMode(stmt)
	case *lang.Test:
		return s.test(stmt)
	case *lang.Experiment:
		return s.experiment(stmt)
	case *lang.Save:
		return s.save(stmt)
	case *lang.Resume:
		return s.resume(stmt)
	}
	if s.holdsCommands(stmt) {
		return s.walkOver(stmt)
	}
	return s.code(stmt)
}

// needsRules is false for what may come before `use`, so that only the rulebook in use is compiled.
func needsRules(stmt lang.Stmt) bool {
	switch stmt := stmt.(type) {
	case *lang.Command:
		_, plain := stmt.Arg.(*lang.Number)
		_, named := stmt.Arg.(*lang.Text)
		return !(stmt.Word == "use" && (named || isRulebook(stmt.Arg)) || stmt.Word == "seed" && plain || stmt.Word == "load" || stmt.Word == "quit")
	case *lang.Test, *lang.Resume, *lang.Rulebook:
		return false
	}
	return true
}

func (s *Session) isDeclaration(stmt lang.Stmt) bool {
	phrase, ok := stmt.(*lang.Phrase)
	return ok && s.now.program.IsDeclaration(s.names(), phrase)
}

func (s *Session) command(c *lang.Command) error {
	switch c.Word {
	case "use":
		return s.use(c)
	case "seed":
		return s.seed(c)
	case "round":
		return s.round(c)
	case "resolve":
		return s.resolve(c)
	case "battle":
		return s.battle(c)
	case "remove":
		return s.remove(c.Arg.(*lang.Name))
	case "reset":
		return s.reset(c)
	case "show":
		return s.show(c)
	case "odds":
		return s.odds(c)
	case "replay":
		return s.replay(c)
	case "export":
		return s.export(c)
	case "load":
		return s.load(c)
	case "rules":
		return s.rules(c)
	case "why":
		return s.why(c)
	case "help":
		return s.help(c)
	case "edit":
		return s.edit(c)
	case "quit":
		if s.checking != nil {
			return nil
		}
		return ErrQuit
	}
	return lang.Errorf(c, "`%s` rolls no dice, so it stands alone", c.Word)
}
