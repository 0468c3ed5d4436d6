package engine

import "testing"

// Stored replays depend on these values. They are from sha256sum, as in:
//
//	printf 'bot\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\1' | sha256sum
func TestSeedsAreDerivedBySHA256(t *testing.T) {
	if got, want := BotSeed(7, 1), int64(0x7dc7e319>>1); got != want {
		t.Errorf("BotSeed = %d, want %d", got, want)
	}
	if got, want := NthSeed(7, 1), int64(0xe92f33787ca3d3ba&MaxSeed); got != want {
		t.Errorf("NthSeed = %d, want %d", got, want)
	}
	if high, low := derive("game", 7, 0); high != 0x751ea63c461e660c || low != 0x7b5c40192297a1f0 {
		t.Errorf("the generator starts from %x, %x", high, low)
	}
}
