package optimize

import "mook/interp/internal/ir"

// splice puts each copy that is called from only one place in that place,
// whatever its size. Nothing is duplicated, so nothing needs renaming.
func (o *optimizer) splice(entries []*ir.Rule) {
	rules, calls := ir.Reachable(entries...), map[*ir.Rule]int{}
	for _, entry := range entries {
		calls[entry] = 2
	}
	for _, rule := range rules {
		rule.Body.Walk(func(n *ir.Node) {
			if n.Op == ir.Call {
				calls[n.Rule]++
			}
		})
	}
	for _, rule := range o.finished {
		if calls[rule] == 0 {
			continue
		}
		rule.Body = rule.Body.Rewrite(func(call *ir.Node) *ir.Node {
			callee := call.Rule
			if call.Op != ir.Call || calls[callee] > 1 || !o.isCopy[callee] || callee.Effects&ir.Recurs != 0 {
				return call
			}
			var steps []*ir.Node
			for i, param := range callee.Params {
				steps = append(steps, param.Let(call.Args[i]))
			}
			return ir.Sequence(append(steps, callee.Body)...).As(call.Type)
		})
	}
}
