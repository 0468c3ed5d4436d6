package dungeon

import "encoding/json"

// Action is a team's answer for one step. Its keys are the contest's, and all are optional.
type Action struct {
	Moves []Move          `json:"moves,omitempty" doc:"At most one move for each adventurer, played in this order."`
	Spawn bool            `json:"spawn,omitempty" doc:"Whether to buy an adventurer, after the moves."`
	Error string          `json:"error,omitempty" bout:"private" doc:"A note that something went wrong in your bot. It does not affect play."`
	State json.RawMessage `json:"state,omitempty" bout:"private" doc:"Any JSON value, handed back in your later views. Without it the stored one stays."`
}

// Move walks an adventurer onto a neighbouring tile, or acts on what is solid there. A Move with
// neither an id nor a direction does nothing.
type Move struct {
	AdventurerID int       `json:"adventurerId" bout:"required" doc:"One of your adventurers."`
	Direction    Direction `json:"direction" bout:"required" doc:"The way to move. UP is y-1."`
	Reason       string    `json:"reason,omitempty" bout:"private" doc:"A note that the viewer shows. It does not affect play."`
}

func (m *Move) blank() bool { return m.AdventurerID == 0 && m.Direction == "" }

// Direction is the way of a move.
type Direction string

// The directions.
const (
	Up    Direction = "UP"
	Down  Direction = "DOWN"
	Left  Direction = "LEFT"
	Right Direction = "RIGHT"
)

// directions are in the order of a tile's neighbours.
var directions = [4]Direction{Up, Down, Left, Right}

// Choices lists the directions.
func (Direction) Choices() []string {
	return []string{string(Up), string(Down), string(Left), string(Right)}
}

// Why a part of an action is ignored.
const (
	actionNotObject = `the action must be an object, such as {"moves":[],"spawn":false}`
	moveNotObject   = `a move must be an object, such as {"adventurerId":1,"direction":"UP"}`
	idNotInteger    = "adventurerId must be an integer, with no quotes, decimal point or exponent"
	badDirection    = `direction must be "UP", "DOWN", "LEFT" or "RIGHT", in capitals`
	// notYours does not say whose the id is or whether it exists, which a team may not know.
	notYours      = "adventurerId is not one of your adventurers on the map"
	alreadyMoved  = "that adventurer has already moved in this step"
	spawnNotBool  = "must be true or false"
	tooLittleGold = "too little team gold: the price is adventurerBaseCost to the power of your adventurers on the map"
	spawnerGone   = "you have no spawner: it burns on turn corruptionStartAt"
	noSpawnTile   = "every tile beside your spawner is blocked"
	stateTooLarge = "is larger than maxStateBytes, so the stored one stays"
	stateNotJSON  = "is not valid JSON, so the stored one stays"
)
