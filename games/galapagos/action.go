package galapagos

const ordersKey = "orders"

// Action is one seat's turn.
type Action struct {
	Orders []Order `json:"orders" doc:"Carried out one by one. An illegal order is skipped, and the rest still run."`
}

// Order is one thing to do. The zero Order stands in for a malformed one, whose reason was given as it
// was read, so that later orders keep their indexes.
type Order struct {
	Type    OrderType `json:"type" bout:"required" doc:"What to do."`
	ID      int       `json:"id,omitzero" doc:"For move, eat and breed: your creature."`
	X       int       `json:"x" doc:"For move and eat: the column of an adjacent square."`
	Y       int       `json:"y" doc:"For move and eat: the row of an adjacent square."`
	Mate    int       `json:"mate,omitzero" doc:"For breed: your adjacent creature that is the other parent."`
	Message string    `json:"message,omitzero" doc:"For talk: text for the replay."`
}

// OrderType is the kind of an Order.
type OrderType string

// The kinds of order.
const (
	Move  OrderType = "move"
	Eat   OrderType = "eat"
	Breed OrderType = "breed"
	Talk  OrderType = "talk"
)

// Choices lists the values.
func (OrderType) Choices() []string {
	return []string{string(Move), string(Eat), string(Breed), string(Talk)}
}
