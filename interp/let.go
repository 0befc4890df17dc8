package interp

import (
	"fmt"
	"slices"
	"strings"

	"mook/interp/internal/check"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

func (s *Session) let(let *lang.Let) error {
	rule, errs := s.now.program.Let(s.names(), let)
	if len(errs) > 0 {
		return failed(errs)
	}
	value, err := s.run(rule)
	if err != nil {
		return err
	}
	if s.checking != nil {
		s.checking.changed = true
	}
	return s.bind(let.Name, rule.Result, value)
}

// bind names a value. Outside a block, naming it again replaces it.
func (s *Session) bind(name *lang.Name, t types.Type, value int64) error {
	m := &world.Member{Name: name.Text, Key: name.Key, Role: world.Value, Type: t, At: name.Span()}
	if s.walk.depth > 0 {
		m.Key, m.Local = s.walk.newLocal(name.Key), true
	}
	switch old := s.world.Cast.Find(m.Key); {
	case old == nil:
	case old.Role != world.Value:
		return s.vetNewName(m)
	case old.Type == t:
		s.world.State[old.Ref] = value
		s.touched.add(old.Ref)
		return nil
	default:
		s.world.Drop(old)
	}
	s.world.Add(m)
	s.world.State[m.Ref] = value
	s.touched.add(m.Ref)
	return s.rebind(name, m)
}

// newLocal makes a key that no script can spell, so that a local hides nothing from the rules.
func (w *walk) newLocal(key string) string {
	w.locals = append(w.locals, fmt.Sprintf("%s#%d", key, len(w.locals)))
	return w.locals[len(w.locals)-1]
}

type localNames struct {
	world.Cast
	locals []string
}

func (n localNames) Find(key string) *world.Member {
	for _, local := range slices.Backward(n.locals) {
		if name, _, _ := strings.Cut(local, "#"); name == key {
			return n.Cast.Find(local)
		}
	}
	return n.Cast.Find(key)
}

// names are what the present statement can name.
func (s *Session) names() check.Names { return localNames{s.world.Cast, s.walk.locals} }
