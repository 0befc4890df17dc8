package interp

import (
	"hash/fnv"
	"slices"
	"strings"

	"mook/engine/dice"
	"mook/engine/trial"
	"mook/interp/internal/ir"
	"mook/interp/internal/vm"
	"mook/lang"
)

const (
	maxCompared = 50
	baseRow     = "base"
)

func (st *study) compare() (Finding, error) {
	sets := st.at.Houses
	if len(sets) > maxCompared {
		return nil, lang.Errorf(sets[maxCompared], "this passes the limit of %d rows in a comparison", maxCompared)
	}
	var listed []*lang.Name
	for _, set := range sets {
		if len(set.Names) == 1 && set.Names[0].Key == baseRow && st.now.program.Book.Stack.Named(baseRow) != nil {
			return nil, lang.Errorf(set, "a row for this house could not be told from the row `base`, which has the listed houses off").
				Hintf("give the house another name")
		}
		listed = append(listed, set.Names...)
	}
	var setups []*setup
	for _, set := range slices.Concat([]*lang.HouseSet{{}}, sets) {
		u, err := st.prepareHouses(listed, set.Names)
		if err != nil {
			return nil, err
		}
		setups = append(setups, u)
	}
	if st.checking != nil {
		return nil, nil
	}
	if err := st.begin(int64(len(setups))); err != nil {
		return nil, err
	}
	summaries, err := st.run(st.sample.Trials, setups...)
	if err != nil {
		return nil, err
	}
	st.sample.Trials = summaries[0].Trials
	comparison := Comparison{Sample: st.sample}
	for i, u := range setups {
		row := ComparisonRow{Label: u.label, Forecast: u.forecast(summaries[i])}
		if i > 0 {
			row.addDeltas(summaries[i])
		}
		comparison.Rows = append(comparison.Rows, row)
	}
	return comparison, nil
}

// prepareHouses sets the battle up with some of the listed houses on, and the rest off.
func (st *study) prepareHouses(listed, on []*lang.Name) (u *setup, err error) {
	book, spellings := st.now.program.Book, make([]string, len(on))
	for i, name := range on {
		if spellings[i] = name.Text; book.Stack.Named(name.Key) != nil {
			spellings[i] = book.Stack.Named(name.Key).Name.Text
		}
	}
	label := baseRow
	if len(on) > 0 {
		label = strings.Join(spellings, " + ")
	}
	for _, name := range listed {
		stack, err := switched(book, name, slices.ContainsFunc(on, func(n *lang.Name) bool { return n.Key == name.Key }))
		if err != nil {
			return nil, err
		}
		book, _ = stack.Merge() // what is wrong halfway may be right by the end
	}
	_, unsound := st.measures(st.at.Measures)
	err = st.aside(func() (err error) {
		if err = st.apply(change{at: st.at, stack: book.Stack}); err != nil {
			if mistake, ok := firstMistake(err).(*lang.Error); ok && mistake.At != st.at.Span() {
				return lang.Errorf(st.at, "in the row `%s`, the rules would be broken: %s", label, mistake.Cause).Note(mistake.At, "here")
			}
			return err
		}
		_, err = st.measures(st.at.Measures)
		if mistake, ok := firstMistake(err).(*lang.Error); ok && unsound == nil {
			return lang.Errorf(mistake.At, "in the row `%s`, %s", label, mistake.Cause).
				Hintf("a measure must make sense in every row, with the listed houses off too")
		}
		if u, err = st.prepare(label); u != nil {
			u.paired = true
		}
		return err
	})
	return u, err
}

func (row *ComparisonRow) addDeltas(summary *trial.Summary) {
	ofChances := func(e trial.Estimate) Estimate { return Estimate{e.Value, max(e.Low, -1), min(e.High, 1)} }
	for i, o := range row.Outcomes {
		row.OutcomeDeltas = append(row.OutcomeDeltas, Delta{o.Name, ofChances(summary.Outcomes[i].Change.Difference())})
	}
	for i, m := range row.Measures {
		delta := Delta{Name: m.Name}
		switch m.Scale {
		case Numeric:
			delta.Estimate = Estimate(summary.Changes[i].Difference())
		case Conditional:
			delta.Estimate = ofChances(summary.Changes[i].Difference())
		}
		row.MeasureDeltas = append(row.MeasureDeltas, delta)
	}
}

// pairedDice give each roller a stream for each label.
type pairedDice struct {
	trial.Streams
	// rollers has a hash of the name at each record, since a house that adds a field moves the records.
	rollers []uint64
	scratch []int64
}

func newPairedDice(m *vm.Machine) *pairedDice {
	d := &pairedDice{rollers: make([]uint64, len(m.State))}
	for _, member := range m.Cast.Members() {
		name := fnv.New64()
		name.Write([]byte(member.Key))
		d.rollers[member.Ref] = name.Sum64()
	}
	return d
}

func (d *pairedDice) stream(label *ir.Label, roller int64) *dice.Rand {
	return d.For(label.ID ^ d.rollers[roller])
}

func (d *pairedDice) Roll(pool *dice.Pool, label *ir.Label, roller int64) (total, rolled int64, err error) {
	return pool.Roll(d.stream(label, roller), &d.scratch)
}
