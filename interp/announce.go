package interp

import (
	"fmt"
	"strings"

	"mook/interp/internal/check"
	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/recite"
	"mook/interp/internal/world"
	"mook/lang"
)

// maxChangesTold keeps the notice of a house rule to a line or two.
const maxChangesTold = 6

// inForce is the present rules. They can still be read after others have taken their place.
func (s *Session) inForce() recite.Rules {
	w := s.world
	return recite.Rules{Program: s.now.program, Evaluate: func(rule *ir.Rule) (text string, ok bool) {
		defer func(now world.World) { s.world = now }(s.world)
		s.world = w
		s.peek([]*ir.Rule{rule}, func(_ int, value int64, worked bool) {
			text, ok = w.Format(value, rule.Result, world.Printed), worked
		})
		return text, ok
	}}
}

// announce says what some new layers have changed. What a GM only adds, outside any house, needs no word.
func (s *Session) announce(was recite.Rules, layers []*house.Layer) {
	var inForce []*house.Layer
	for _, layer := range layers {
		s.warnOfLookalikes(was.Program, layer)
		if h, ok := layer.Source.(*lang.House); ok && h.Variant {
			s.out.notice("%s is off until you say `enable %[1]s`.", layer.Name.Text)
		} else if layer.Origin == house.House {
			inForce = append(inForce, layer)
		}
	}
	if len(inForce) == 0 || s.out.muted {
		return
	}
	switch changes := s.changesSince(was); {
	case len(inForce) == 1 && inForce[0].Name != nil:
		s.out.notice("%s", switchNotice(inForce[0].Name, true, changes))
	case len(changes) == 0:
		s.out.notice("That leaves the rules as they were.")
	default:
		s.out.notice("%s", brief(changes))
	}
}

func (s *Session) warnOfLookalikes(was *check.Program, layer *house.Layer) {
	for _, warning := range recite.Lookalikes(was, layer) {
		if s.checking != nil {
			s.checking.found = append(s.checking.found, warning)
		}
		s.out.show(Warning{warning})
	}
}

func (s *Session) changesSince(was recite.Rules) []string {
	if s.out.muted {
		return nil
	}
	return s.inForce().Changes(was)
}

// switchNotice tells of something that is now on or off, and what else that changes.
func switchNotice(name *lang.Name, on bool, changes []string) string {
	state := recite.State(on)
	if len(changes) == 0 || len(changes) == 1 && strings.HasSuffix(lang.Fold(changes[0]), " "+name.Key+" "+state) {
		return fmt.Sprintf("%s is %s.", name.Text, state)
	}
	return fmt.Sprintf("%s is %s: %s", name.Text, state, brief(changes))
}

func brief(changes []string) string {
	if len(changes) > maxChangesTold {
		return fmt.Sprintf("%s; and %d more", strings.Join(changes[:maxChangesTold-1], "; "), len(changes)-maxChangesTold+1)
	}
	return strings.Join(changes, "; ")
}
