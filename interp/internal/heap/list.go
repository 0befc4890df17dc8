package heap

import "slices"

// A list is a stretch of cells. Its hash extends item by item, and a list that
// ends the cells is extended in place, so building one up takes linear time.
type list struct {
	start, length int
	hash, slot    uint64
}

// Items reads a list. The caller must not change them.
func (h *Heap) Items(id int64) []int64 {
	l := &h.lists[id]
	return h.cells[l.start : l.start+l.length]
}

// NewList is the value of a list.
func (h *Heap) NewList(items []int64) (int64, error) { return h.Append(0, items) }

// Append is the value of a list with more items at its end.
func (h *Heap) Append(id int64, more []int64) (int64, error) {
	old := h.lists[id]
	l := list{start: old.start, length: old.length + len(more), hash: old.hash}
	if l.length > MaxLength {
		return 0, ErrLongList
	}
	h.Work += int64(len(more))
	for _, item := range more {
		l.hash = (l.hash ^ l.hash>>29 + uint64(item) + 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15
	}
	for l.slot = l.hash; ; l.slot++ {
		known, taken := h.listIDs[l.slot]
		if !taken {
			break
		}
		if h.continues(known, id, more) {
			return known, nil
		}
	}
	before := len(h.cells)
	if old.start+old.length != before {
		l.start = before
		h.cells = append(h.cells, h.Items(id)...)
	}
	h.cells = append(h.cells, more...)
	h.Work += entryWork + 2*int64(len(h.cells)-before)
	h.listIDs[l.slot] = int64(len(h.lists))
	h.lists = append(h.lists, l)
	return int64(len(h.lists) - 1), nil
}

// continues reports whether the list known is the list id and then more.
func (h *Heap) continues(known, id int64, more []int64) bool {
	whole, head := h.Items(known), h.Items(id)
	if len(whole) != len(head)+len(more) || !slices.Equal(whole[len(head):], more) {
		return false
	}
	if h.lists[known].start == h.lists[id].start {
		return true
	}
	h.Work += int64(len(head))
	return slices.Equal(whole[:len(head)], head)
}

// NewRange is the list of the whole numbers from low to high.
func (h *Heap) NewRange(low, high int64) (int64, error) {
	if high >= low && uint64(high-low) >= MaxLength {
		return 0, ErrLongList
	}
	h.scratch = h.scratch[:0]
	for i := int64(0); high >= low && i <= high-low; i++ {
		h.scratch = append(h.scratch, low+i)
	}
	return h.NewList(h.scratch)
}

// Replace is a list with another item at an index.
func (h *Heap) Replace(id int64, i int, item int64) int64 {
	h.scratch = append(h.scratch[:0], h.Items(id)...)
	h.scratch[i] = item
	id, _ = h.NewList(h.scratch) // no longer than it was
	return id
}

// Rest is a list less its first item, in constant time. Unlike every other
// value it may differ from an equal list, so it is only for going through.
func (h *Heap) Rest(id int64) int64 {
	l := h.lists[id]
	if l.length == 1 {
		return 0
	}
	h.lists = append(h.lists, list{start: l.start + 1, length: l.length - 1, slot: unlisted})
	return int64(len(h.lists) - 1)
}

// unlisted is a slot that no list is found by.
const unlisted = 1<<64 - 1
