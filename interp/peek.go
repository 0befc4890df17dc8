package interp

import (
	"slices"

	"mook/interp/internal/ir"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
)

// peek runs rules on a copy of the battle, for display. It reports false for one that rolls or fails.
func (s *Session) peek(rules []*ir.Rule, each func(i int, value int64, ok bool)) {
	scratch := s.world
	scratch.State = slices.Clone(scratch.State)
	m := vm.New(s.ctx, vm.Compile(&scratch, rules...), scratch)
	m.Pause = true
	m.Allow(s.options.MaxSteps, s.options.MaxSteps)
	for i := range rules {
		value, err := m.Run(i)
		each(i, value, err == nil)
	}
}

// of makes a rule of one parameter into one of none, about a member.
func of(rule *ir.Rule, m *world.Member) *ir.Rule {
	return &ir.Rule{Result: rule.Result, Body: rule.Call(ir.Constant(m.Type, m.Ref))}
}

// yetToAct asks the rulebook's rule of that name about everyone.
func (s *Session) yetToAct() []string {
	var names []string
	var asked []*ir.Rule
	members := slices.Collect(s.world.Combatants())
	for _, m := range members {
		asked = append(asked, of(s.now.program.Rule("yet_to_act"), m))
	}
	s.peek(asked, func(i int, value int64, ok bool) {
		if ok && value != 0 {
			names = append(names, members[i].Name)
		}
	})
	return names
}
