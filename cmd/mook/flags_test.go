package main

import "testing"

func TestByteSize(t *testing.T) {
	const refused = 0
	for text, want := range map[string]int64{
		"4096": 4096, "500MB": 500 << 20, "2GB": 2 << 30, "1.5g": 3 << 29, "64 KiB": 64 << 10, "1_000": 1000,
		"": refused, "0": refused, "-1MB": refused, "lots": refused, "1,5GB": refused, "99999999TB": refused,
	} {
		if got, err := byteSize(text); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q is %d (%v), want %d", text, got, err, want)
		}
	}
}
