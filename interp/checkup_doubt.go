package interp

import (
	"slices"

	"mook/interp/internal/world"
	"mook/lang"
)

// watchSides notices what may move someone to another side, and so decide who stays for the next battle.
func (s *Session) watchSides(unit []lang.Stmt) {
	c := s.checking
	for _, stmt := range unit {
		lang.Walk(stmt, func(n lang.Node) bool {
			switch n := n.(type) {
			case *lang.Assign:
				field, ok := n.Target.(*lang.Dot)
				c.fickle = c.fickle || ok && field.Name.Key == "side"
			case *lang.Field:
				if n.Name != nil && n.Name.Key == "side" {
					name, ok := n.Value.(*lang.Name)
					c.fickle = c.fickle || !ok || s.world.Cast.Find(name.Key) == nil || s.world.Cast.Find(name.Key).Role != world.Thing
				}
			}
			return !c.fickle
		})
	}
}

// doubt gives up on the members who have come or gone since an earlier cast, by
// something that only running could decide. They may be used, and declared again.
func (s *Session) doubt(at lang.Node, was world.Cast) error {
	c, now := s.checking, s.world.Cast
	if c == nil || now == was {
		return nil
	}
	settled := func(m *world.Member) bool {
		then, since := was.Find(m.Key), now.Find(m.Key)
		return m.Role == world.Value || then != nil && since != nil && then.At == since.At
	}
	doubted := false
	for _, m := range slices.Concat(was.Members(), now.Members()) {
		if !settled(m) {
			c.excused[m.Key], doubted = true, true
		}
	}
	if !doubted {
		return nil
	}
	_, err := s.rebuild(at, s.world.Schema, s.world.Parts(settled))
	return err
}
