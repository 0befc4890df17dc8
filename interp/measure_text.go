package interp

import (
	"cmp"
	"slices"
	"sync"

	"mook/engine/trial"
	"mook/interp/internal/heap"
	"mook/lang"
)

const maxAnswers = 1000

// Answers number the texts that measures give. Each worker has a heap of its
// own, so the heap's numbers would not agree. These depend on which worker came
// first, and so nothing shown may follow their order.
type answers struct {
	mu      sync.Mutex
	numbers map[string]int
	texts   []string
	bytes   int
	full    bool
}

func (a *answers) figureOf(text string) float64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	n, known := a.numbers[text]
	if known {
		return float64(n)
	}
	if a.full = a.full || len(a.texts) == maxAnswers || a.bytes+len(text) > heap.MaxLength; a.full {
		return 0
	}
	n = len(a.texts)
	a.numbers[text], a.texts, a.bytes = n, append(a.texts, text), a.bytes+len(text)
	return float64(n)
}

// vet refuses texts that were too many to tell apart.
func (a *answers) vet(at lang.Node) error {
	if !a.full {
		return nil
	}
	return lang.Errorf(at, "the texts measured pass the limit of 1,000 different ones, or 1,000,000 bytes in all").
		Hintf("measure the numbers in them instead")
}

func (a *answers) chances(bins []trial.Bin, trials int64) (all []Chance) {
	for _, bin := range bins {
		all = append(all, Chance{Value{Text: a.texts[int(bin.Value)]}, float64(bin.Count) / float64(trials)})
	}
	slices.SortFunc(all, func(a, b Chance) int { return cmp.Compare(a.Text, b.Text) })
	return all
}
