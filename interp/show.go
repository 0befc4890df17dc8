package interp

import (
	"fmt"
	"slices"
	"strings"

	"mook/engine"
	"mook/interp/internal/check"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

func (s *Session) show(c *lang.Command) error {
	if c.Arg == nil {
		if err := s.spend(c, memberSteps*int64(len(s.world.Cast.Members()))); err != nil {
			return err
		}
		s.out.show(s.field())
		return nil
	}
	rule, errs := s.now.program.Value(s.names(), c.Arg)
	if len(errs) > 0 {
		return failed(errs)
	}
	value, err := s.run(rule)
	t := rule.Result
	if err == nil && (t.IsList() || t == types.Side) {
		err = s.spend(c, memberSteps*int64(len(s.world.Cast.Members())))
	}
	switch {
	case err != nil || s.checking != nil:
	case t.Class != types.Ref || t.Depth > 1 || value == 0:
		text := s.world.Format(value, t, world.Printed)
		s.out.Print(text)
		return s.spend(c, int64(len(text)))
	case t.IsList():
		listed := map[int64]bool{}
		for _, ref := range s.world.Heap.Items(value) {
			listed[ref] = true
		}
		s.out.show(Sheet{Tables: s.tables(func(m *world.Member) bool { return listed[m.Ref] })})
	case t == types.Side:
		s.out.show(Sheet{Tables: s.tables(func(m *world.Member) bool {
			return m.Ref == value || s.world.IsCombatant(m) && s.world.State[m.Ref+engine.SideCell] == value
		})})
	default:
		s.out.show(s.closeUp(s.world.Cast.At(value)))
	}
	return err
}

// field is the whole battle as it stands.
func (s *Session) field() Sheet {
	state, when := s.world.State, "Before round 1"
	switch n := state[engine.Rounds]; {
	case s.finished():
		when = s.result()
	case state[engine.Open] != 0:
		when = fmt.Sprintf("Round %d, under way", n)
	case n > 0:
		when = fmt.Sprintf("After round %d", n)
	}
	if s.now.title != "" {
		when = s.now.title + ": " + when
	}
	sheet := Sheet{Title: when, Tables: s.tables(func(*world.Member) bool { return true })}
	if len(sheet.Tables) == 0 {
		sheet.Title = "Nobody is on the field."
	}
	return sheet
}

// tables gives each family of kinds a table, with the combatants' first.
func (s *Session) tables(pick func(*world.Member) bool) []Table {
	var tables []Table
	for _, fighting := range []bool{true, false} {
		var families []*types.Kind
		members := map[*types.Kind][]*world.Member{}
		for m := range s.world.Things(s.world.Schema.Kind(types.Thing)) {
			if family := s.family(s.world.KindOf(m.Ref)); pick(m) && s.world.IsCombatant(m) == fighting {
				if members[family] == nil {
					families = append(families, family)
				}
				members[family] = append(members[family], m)
			}
		}
		for _, family := range families {
			if table := s.table(family, members[family]); len(table.Headings) > 1 {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

// family is the kind whose table a kind shares: the nearest with columns or fields of its own.
func (s *Session) family(kind *types.Kind) *types.Kind {
	hasColumns := func(c check.Column) bool { return c.Kind == kind && !c.Detail }
	for !kind.Parent.Abstract && kind.Size == kind.Parent.Size && !slices.ContainsFunc(s.now.program.Columns, hasColumns) {
		kind = kind.Parent
	}
	return kind
}

// columns are a kind's side and status, what the rulebook chooses to show, and
// the fields that houses add. If the rulebook chooses nothing, it is every field.
func (s *Session) columns(kind *types.Kind, closeUp bool) []check.Column {
	var chosen, before, after []check.Column
	for _, c := range s.now.program.Columns {
		if kind.Extends(c.Kind) && (closeUp || !c.Detail) {
			chosen = append(chosen, c)
		}
	}
	for _, f := range kind.Fields {
		record := &ir.Var{Type: kind.Type()}
		load := &ir.Node{Op: ir.Load, Type: f.Type, Args: []*ir.Node{record.Get()}, Field: f}
		column := check.Column{Heading: heading(f.Name), Rule: &ir.Rule{Params: []*ir.Var{record}, Result: f.Type, Body: load}}
		switch {
		case slices.ContainsFunc(chosen, func(c check.Column) bool { return lang.Fold(c.Heading) == lang.Fold(column.Heading) }):
		case f.Offset < engine.RecordStart:
			before = append(before, column)
		case f.Hidden:
		case closeUp || f.House || f.Key == "target" || len(chosen) == 0 && f.Key != "arrives":
			after = append(after, column)
		}
	}
	return slices.Concat(before, chosen, after)
}

func heading(field string) string {
	letters := []rune(strings.ReplaceAll(field, "_", " "))
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// cells works out each column for each member. A cell that would roll dice, or fails, is a question mark.
func (s *Session) cells(columns []check.Column, members []*world.Member) [][]string {
	var rules []*ir.Rule
	rows := make([][]string, len(members))
	for _, m := range members {
		for _, c := range columns {
			rules = append(rules, of(c.Rule, m))
		}
	}
	s.peek(rules, func(i int, value int64, ok bool) {
		cell, t := "?", rules[i].Result
		switch {
		case !ok:
		case value == 0 && (t == types.Flag || t.Class == types.Ref || t.IsList()):
			cell = ""
		case t == types.Flag:
			cell = "yes"
		default:
			cell = s.world.Format(value, t, world.Printed)
		}
		rows[i/len(columns)] = append(rows[i/len(columns)], cell)
	})
	return rows
}

// table leaves out the columns that are empty for everyone.
func (s *Session) table(kind *types.Kind, members []*world.Member) Table {
	columns := s.columns(kind, false)
	cells := s.cells(columns, members)
	table := Table{Headings: []string{heading(kind.Name)}}
	for _, m := range members {
		row := Row{Cells: []string{m.Name}}
		if m.Title != "" {
			row.Cells[0] += " (" + m.Title + ")"
		}
		row.Faded = s.world.IsCombatant(m) && s.world.State[m.Ref+engine.StatusCell] != engine.Fighting
		table.Rows = append(table.Rows, row)
	}
	for i, c := range columns {
		if slices.ContainsFunc(cells, func(row []string) bool { return row[i] != "" }) {
			table.Headings = append(table.Headings, c.Heading)
			for j := range table.Rows {
				table.Rows[j].Cells = append(table.Rows[j].Cells, cells[j][i])
			}
		}
	}
	return table
}

// closeUp is all that there is to say about one member.
func (s *Session) closeUp(m *world.Member) Sheet {
	kind := s.world.KindOf(m.Ref)
	columns := s.columns(kind, true)
	var table Table
	for i, cell := range s.cells(columns, []*world.Member{m})[0] {
		if cell != "" {
			table.Rows = append(table.Rows, Row{Cells: []string{columns[i].Heading, cell}})
		}
	}
	title := kind.Name + " " + m.Name
	if m.Title != "" {
		title += " (" + m.Title + ")"
	}
	return Sheet{Title: title, Tables: []Table{table}}
}
