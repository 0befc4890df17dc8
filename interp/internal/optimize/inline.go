package optimize

import "mook/interp/internal/ir"

// maxInlined is the most nodes in a rule that is put in place of its calls.
const maxInlined = 80

// inline replaces a call to a small rule by its body.
func (o *optimizer) inline(call *ir.Node) *ir.Node {
	rule := call.Rule
	if size, finished := o.sizes[rule]; !finished || size > maxInlined || o.thrifty() && size > maxInlined/8 {
		return call
	}
	if rule.Body.Op == ir.Const && len(call.Args) == 0 {
		return retype(rule.Body, call)
	}
	o.findSets(rule.Body)
	steps := make([]*ir.Node, 0, len(rule.Params)+1)
	for i, param := range rule.Params {
		steps = append(steps, o.bind(param, call.Args[i]))
	}
	return o.simplify(ir.Sequence(append(steps, o.visit(rule.Body))...).As(call.Type))
}
