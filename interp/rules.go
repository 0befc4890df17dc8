package interp

import (
	"cmp"
	"slices"
	"strings"

	"mook/interp/internal/house"
	"mook/interp/internal/recite"
	"mook/lang"
)

func (s *Session) rules(c *lang.Command) error {
	if c.Arg == nil {
		s.out.show(s.rulesSheet())
		return nil
	}
	text, err := s.ruleText(c.Arg.(*lang.Name))
	if err == nil {
		s.out.show(Source{text})
	}
	return err
}

// ruleText is the house rule that would leave a name as it is.
func (s *Session) ruleText(name *lang.Name) (string, error) {
	book := s.now.program.Book
	if text := recite.Text(book, name.Key); text != "" {
		return text, nil
	}
	err := lang.Errorf(name, "there is no rule, table, kind, trigger, phase, order or house named `%s`", name.Text)
	if owners := s.now.program.Owners(name.Key); len(owners) > 0 {
		return "", err.Hintf("it is part of `%s`", owners[0])
	}
	if err.Suggest(name.Text, book.Everything()).Hint == "" {
		err.Hintf("`rules` lists them")
	}
	return "", err
}

func (s *Session) rulebookTitle() string {
	return cmp.Or(s.now.program.Book.Stack[1].Title, s.rulebookName())
}

// rulesSheet gives a line to whatever a GM is likely to change or has changed, and only names the rest.
func (s *Session) rulesSheet() Sheet {
	rules := s.inForce()
	houses := Table{Headings: []string{"House", "State", "Title"}}
	for _, layer := range rules.Book.Stack {
		if layer.Name != nil {
			houses.Rows = append(houses.Rows, Row{Cells: []string{layer.Name.Text, recite.State(!layer.Off), layer.Title}, Faded: layer.Off, Marked: !layer.Off})
		}
	}
	constants, tables := Table{Headings: []string{"Constant", "Value"}}, Table{Headings: []string{"Table", "Rows"}}
	phases, triggers := Table{Headings: []string{"Phase", "State"}}, Table{Headings: []string{"Trigger", "State", "On"}}
	changed, others := Table{Headings: []string{"Changed", "Sort"}}, Table{}
	for _, sort := range []house.Sort{house.Kind, house.Order, house.Table, house.Phase, house.Trigger, house.Event, house.Check, house.Rule} {
		var names []string
		for _, e := range rules.Book.All(sort) {
			value, isConstant := rules.Constant(e)
			switch state := recite.State(e.OffBy == nil); {
			case isConstant:
				constants.list(e, strings.Join(strings.Fields(value), " "))
			case sort == house.Table:
				tables.list(e, recite.Rows(e))
			case sort == house.Phase:
				phases.list(e, state)
			case sort == house.Trigger:
				triggers.list(e, state, e.Top().Item.(*lang.Trigger).Event.Text)
			case recite.Houses(e) != "":
				changed.list(e, sort.String())
				fallthrough
			default:
				names = append(names, e.Name.Text)
			}
		}
		if names != nil {
			others.Rows = append(others.Rows, Row{Cells: []string{heading(sort.String()) + "s", strings.Join(names, ", ")}})
		}
	}
	return Sheet{
		Title:  s.rulebookTitle() + ": `rules NAME` shows any of these, ready to change",
		Tables: slices.DeleteFunc([]Table{others, phases, triggers, tables, constants, changed, houses}, func(t Table) bool { return t.Rows == nil }),
	}
}

// list adds a row for a name. Once any is changed, every row has a cell for the house that did it.
func (t *Table) list(e *house.Entry, cells ...string) {
	houses := recite.Houses(e)
	row := Row{Cells: append([]string{e.Name.Text}, cells...), Faded: e.OffBy != nil, Marked: houses != ""}
	if row.Marked && len(t.Headings) == len(row.Cells) {
		t.Headings = append(t.Headings, "By")
		for i := range t.Rows {
			t.Rows[i].Cells = append(t.Rows[i].Cells, "")
		}
	}
	if len(t.Headings) > len(row.Cells) {
		row.Cells = append(row.Cells, houses)
	}
	t.Rows = append(t.Rows, row)
}
