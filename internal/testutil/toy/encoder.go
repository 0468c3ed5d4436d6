package toy

import "github.com/bout-arena/bout/game"

// Encoder shows the turn in hundredths and the die in sixths. Its head takes that many coins, and may not
// take more than the die shows.
type Encoder struct{}

// NewEncoder is a Def.NewEncoder. The toy's Def has none.
func NewEncoder(game.Setup[Rules]) game.Encoder[View, Action] { return Encoder{} }

// Spaces implements game.Encoder.
func (Encoder) Spaces() game.Spaces {
	return game.Spaces{Observation: []game.Part{{Name: "table", Shape: []int{2}}}, Action: []game.Heads{{Name: "take", Count: 1, Choices: 4}}}
}

// Observe implements game.Encoder.
func (Encoder) Observe(view *View, observation []float32, mask []bool) {
	observation[0], observation[1] = min(float32(view.Turn)/100, 1), float32(view.Die)/6
	for take := range mask {
		mask[take] = take <= view.Die
	}
}

// Act implements game.Encoder.
func (Encoder) Act(_ *View, choices []int, into *Action) { into.Take = choices[0] }

// Imitate implements game.Encoder.
func (Encoder) Imitate(_ *View, action *Action, choices []int) { choices[0] = action.Take }
