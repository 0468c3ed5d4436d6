package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// MaxSeed is the largest seed of a match. Every language's JSON reader holds it exactly.
const MaxSeed = 1<<53 - 1

// CheckSeed refuses a seed that is out of range.
func CheckSeed(seed int64) error {
	if seed < 0 || seed > MaxSeed {
		return fmt.Errorf("a seed must be from 0 to %d, not %d", int64(MaxSeed), seed)
	}
	return nil
}

// RandomSeed returns a seed that cannot be guessed: the runtime's generator is ChaCha8.
func RandomSeed() int64 { return rand.Int64N(MaxSeed + 1) }

// BotSeed returns the seed that a seat's bot is given, which is below 2^31 and does not give the match's away.
func BotSeed(matchSeed int64, seat int) int64 {
	high, _ := derive("bot", matchSeed, seat)
	return int64(high >> 33)
}

// NthSeed returns the seed of the nth map in a run of many matches.
func NthSeed(runSeed int64, n int) int64 {
	high, _ := derive("run", runSeed, n)
	return int64(high & MaxSeed)
}

func generator(matchSeed int64) rand.PCG { return *rand.NewPCG(derive("game", matchSeed, 0)) }

// derive can never change: stored replays are played again from their seeds.
func derive(purpose string, seed int64, n int) (high, low uint64) {
	input := append(make([]byte, 0, 32), purpose...)
	input = binary.BigEndian.AppendUint64(input, uint64(seed))
	input = binary.BigEndian.AppendUint64(input, uint64(n))
	sum := sha256.Sum256(input)
	return binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:])
}
