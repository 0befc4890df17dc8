package vm

import (
	"mook/engine"
	"mook/interp/internal/arith"
)

// run is the machine's inner loop. It keeps to the instructions that need no
// call, so that its variables stay in registers, and leaves the rest, and every
// failure, to slow. It gives the pc at which it stopped.
func (m *Machine) run(start int32) (int32, error) {
	code, r, pc := m.Code.Instrs, m.Memory, int(start)
	for {
		in := &code[pc]
		pc++
		switch in.Op {
		case Jump:
			pc = int(in.A)
			continue
		case JumpEq:
			if r[in.B] == r[in.C] {
				pc = int(in.A)
			}
			continue
		case JumpNe:
			if r[in.B] != r[in.C] {
				pc = int(in.A)
			}
			continue
		case JumpLt:
			if r[in.B] < r[in.C] {
				pc = int(in.A)
			}
			continue
		case JumpGe:
			if r[in.B] >= r[in.C] {
				pc = int(in.A)
			}
			continue
		case JumpIs:
			if m.Code.Bounds[in.C].Has(r[r[in.B]+engine.KindCell]) {
				pc = int(in.A)
			}
			continue
		case JumpIsnt:
			if !m.Code.Bounds[in.C].Has(r[r[in.B]+engine.KindCell]) {
				pc = int(in.A)
			}
			continue
		case Repeat:
			if m.fuel -= int64(in.C); m.fuel >= 0 {
				pc = int(in.A)
				continue
			}
		case Switch:
			table := &m.Code.Tables[in.C]
			key := min(max(r[in.B], table.Low), table.Low+int64(len(table.Targets))-1)
			pc = int(table.Targets[key-table.Low])
			continue
		case Call:
			if m.fuel -= int64(in.C); m.fuel >= 0 && m.Depth < MaxDepth && len(m.Stack) < cap(m.Stack) {
				m.Depth++
				m.Stack = m.Stack[:len(m.Stack)+1]
				m.Stack[len(m.Stack)-1], pc = int64(pc), int(in.A)
				continue
			}
		case Return:
			if m.Depth == 0 {
				return 0, nil
			}
			m.Depth--
			pc, m.Stack = int(m.Stack[len(m.Stack)-1]), m.Stack[:len(m.Stack)-1]
			continue
		case Move:
			r[in.A] = r[in.B]
			continue
		case Load:
			if record := r[in.B]; record != 0 {
				r[in.A] = r[record+int64(in.C)]
				continue
			}
		case Store:
			if record := r[in.A]; record != 0 {
				r[record+int64(in.C)] = r[in.B]
				continue
			}
		case Add:
			if n, ok := arith.Sum(r[in.B], r[in.C]); ok {
				r[in.A] = n
				continue
			}
		case Sub:
			if n, ok := arith.Difference(r[in.B], r[in.C]); ok {
				r[in.A] = n
				continue
			}
		case Mul:
			if b, c := r[in.B], r[in.C]; b == int64(int32(b)) && c == int64(int32(c)) {
				r[in.A] = b * c
				continue
			}
		case FloorDiv:
			if b, c := r[in.B], r[in.C]; uint64(b|c) < 1<<31 && c != 0 {
				r[in.A] = int64(uint32(b) / uint32(c))
				continue
			}
		case Min:
			r[in.A] = min(r[in.B], r[in.C])
			continue
		case Max:
			r[in.A] = max(r[in.B], r[in.C])
			continue
		case Within:
			if n := r[in.B]; m.Code.Bounds[in.C].Has(n) {
				r[in.A] = n
				continue
			}
		case Cast:
			if record := r[in.B]; record == 0 || m.Code.Bounds[in.C].Has(r[record+engine.KindCell]) {
				r[in.A] = record
				continue
			}
		case Len:
			r[in.A] = int64(len(m.Heap.Items(r[in.B])))
			continue
		case Item:
			if items, i := m.Heap.Items(r[in.B]), r[in.C]-1; uint64(i) < uint64(len(items)) {
				r[in.A] = items[i]
				continue
			}
		case NextRound:
			r[engine.Rounds]++
			continue
		case Die:
			if m.Dice == nil && !m.Pause {
				r[in.A], m.rolled = m.Rand.Face(int64(in.B)), true
				continue
			}
		}
		next, err := m.slow(int32(pc - 1))
		if err != nil {
			return next, err
		}
		code, r, pc = m.Code.Instrs, m.Memory, int(next)
	}
}
