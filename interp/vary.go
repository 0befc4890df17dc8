package interp

import (
	"fmt"
	"strings"

	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

// set gives the target its value number i, as the GM's own edit or house rule would.
func (st *study) set(a *axis, i int64) error {
	_, source := a.value(i)
	file := &lang.File{Text: source}
	value, unreadable := lang.ParseExpr(file)
	if unreadable != nil {
		return lang.Errorf(a.Values, "%s cannot be tried: %v", source, unreadable)
	}
	var err error
	if a.place == nil {
		err = st.overrule(a, value)
	} else if rule, errs := st.now.program.Statement(st.names(), &lang.Assign{Target: a.place, Op: "=", Value: value}); len(errs) > 0 {
		err = failed(errs)
	} else {
		rule.At = a.Values.Span()
		_, err = st.Session.run(rule)
	}
	if mistake, ok := firstMistake(err).(*lang.Error); ok && (mistake.At.File == file || mistake.At.File == nil) {
		return &lang.Error{At: a.Values.Span(), Cause: "`" + a.name() + "` cannot be " + source + ": " + mistake.Cause}
	}
	return err
}

// overrule says `house TARGET = value`.
func (st *study) overrule(a *axis, value lang.Expr) error {
	layer := house.NewLayer(&lang.House{Items: []lang.Stmt{&lang.Assign{Target: a.Target, Op: "=", Value: value}}})
	return st.apply(change{at: a, stack: st.now.program.Book.Stack, layers: []*house.Layer{layer}})
}

// wire has a constant read a let value that no script can spell. The rows then
// differ only in their state, and so the rules are compiled once for all.
func (st *study) wire(a *axis, t types.Type) error {
	return st.aside(func() error {
		st.restore(st.base)
		name := &lang.Name{Text: a.name(), Key: fmt.Sprint("#", a.Span().Start)}
		st.world.Add(&world.Member{Name: name.Text, Key: name.Key, Role: world.Value, Type: t})
		if err := st.overrule(a, name); err != nil {
			return err
		}
		a.place, st.base = name, st.capture()
		return nil
	})
}

// prepareAt sets the battle up with each axis at one of its values.
func (st *study) prepareAt(axes []*axis, at ...int64) (u *setup, err error) {
	err = st.aside(func() (err error) {
		st.restore(st.base)
		label := ""
		for i, a := range axes {
			if a.size == 0 {
				continue
			}
			if err := st.set(a, at[i]); err != nil {
				return err
			}
			shown, _ := a.value(at[i])
			label += " and " + a.name() + " = " + shown.Text
		}
		u, err = st.prepare(strings.TrimPrefix(label, " and "), st.cellsOf(axes)...)
		return err
	})
	return u, err
}

// cellsOf finds the fields and let values among the targets.
func (st *study) cellsOf(axes []*axis) (cells []int64) {
	for _, a := range axes {
		switch target := a.place.(type) {
		case *lang.Name:
			if m := st.names().Find(target.Key); m != nil {
				cells = append(cells, m.Ref)
			}
		case *lang.Dot:
			if record, _ := st.evaluate(target.X, types.Thing.Any(), ""); record != 0 { // an error is for set to report
				cells = append(cells, record+st.world.KindOf(record).Field(target.Name.Key).Offset)
			}
		}
	}
	return cells
}

// vetRead refuses to vary a let value that no trial would read, whose flat curve would mislead.
func (st *study) vetRead(a *axis, u *setup) error {
	name, ok := a.Target.(*lang.Name)
	if !ok || a.isRule {
		return nil
	}
	key, read := st.names().Find(name.Key).Key, false
	for _, rule := range ir.Reachable(append([]*ir.Rule{st.now.program.MaxRounds}, u.entries...)...) {
		read = read || rule.Body.Any(func(n *ir.Node) bool { return n.Op == ir.Named && n.Name == key })
	}
	if read {
		return nil
	}
	return lang.Errorf(name, "no rule or measure reads `%s`, so its value cannot change the battle", name.Text).
		Hintf("a declaration reads it only once; vary the field that it filled, as in `NAME.count`")
}
