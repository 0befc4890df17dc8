// Package interp runs mook scripts.
//
// A Session holds the rules in force, the battle and the dice. It takes a
// script a statement at a time. A definition lays a layer over the rules
// (internal/house), which are then checked afresh (internal/check) while the
// battle is carried over by name (internal/world). Code is checked into the
// intermediate form (internal/ir), compiled and run (internal/vm). An
// experiment first specialises the same form to the battle at hand
// (internal/optimize), and then samples it or explores it (internal/exact).
//
// Everything that a statement can change is in one immutable moment. Keeping
// moments is what makes a statement all or nothing, and gives undo, reset and
// tests. Results are data for a Host, which is also the only way to a file or
// a prompt.
package interp
