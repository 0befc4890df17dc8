package scriptgen

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) definition() string {
	switch g.IntN(10) {
	case 0, 1, 2:
		return g.rule()
	case 3:
		return g.table()
	case 4:
		return g.fill(fmt.Sprintf("trigger %s on %s", g.name("cue"), g.one(
			"round_start <block>", "round_end if <flag> <block>", "drops_out(c) <c:block>", "omen(c, i) if <i:flag> <c:block>",
		)), 2)
	case 5, 6:
		return g.fill(fmt.Sprintf("phase %s %s %s", g.name("turn"), g.one("", "first", "last"), g.one(
			"<block>", "for c in combatant if <c:flag> <c:block>", "{ fire omen(<combatant>, <int>) }",
		)), 2)
	case 7:
		return g.one("enable ", "disable ") + g.one(g.book.switches...)
	case 8:
		g.houses = append(g.houses, g.name("custom"))
		return fmt.Sprintf("house %s {\n%s\n}", g.houses[len(g.houses)-1], g.house())
	}
	return "house " + g.house()
}

func (g *generator) house() string {
	if g.oneIn(4) {
		return g.fill(g.one("mood.Eager.worth = <int> mod 3", "table mood { Grim: 1, d6 }", "max_rounds = 12"), 0)
	}
	return g.fill(g.one(g.book.houses...), 2)
}

// rule writes a rule. One that recurs counts its first parameter down.
func (g *generator) rule() string {
	name := g.name("rule")
	r := routine{layout: name + "(%s)"}
	if !g.oneIn(4) {
		r.result = g.sort()
	}
	var params []variable
	var written []string
	for range g.IntN(3) {
		p := variable{g.name("v"), g.sort()}
		r.params, params, written = append(r.params, p.sort), append(params, p), append(written, fmt.Sprint(p.name, ": ", p.sort))
	}
	outside, floor := slices.Clone(g.routines), ""
	g.inRule, g.result = true, r.result
	defer func() { g.inRule, g.routines = false, append(outside, r) }()
	if len(params) > 0 && g.oneIn(3) {
		written = slices.Insert(written, 0, "depth: int")
		floor = "if depth <= 0 { " + g.with(g.jump, params...) + " }\n"
		r.layout = name + "(depth - 1, %s)"
		g.routines = append(g.routines, r, r)
		r.layout = name + "(" + g.one("1", "2", "2", "3") + ", %s)"
	}
	head := fmt.Sprintf("rule %s(%s)", name, strings.Join(written, ", "))
	return g.with(func() string {
		switch {
		case r.result == nothing:
			return head + " {\n" + floor + g.fill("if true <block>\n}", 2)
		case floor == "" && g.oneIn(2):
			return fmt.Sprintf("%s: %s = %s", head, r.result, g.expr(r.result, 3))
		}
		return fmt.Sprintf("%s: %s {\n%s%s\n%s\n}", head, r.result, floor, g.statement(2), g.jump())
	}, params...)
}

func (g *generator) table() string {
	name, of := g.name("chart"), g.sort()
	text := g.fill(fmt.Sprintf("table %s: %s { ..0: <%[2]s>; 1: <%[2]s>; 2..4: <%[2]s>; 5..: <%[2]s> }", name, of), 2)
	g.routines = append(g.routines, routine{name + "[%s]", []sort{"int"}, of})
	return text
}
