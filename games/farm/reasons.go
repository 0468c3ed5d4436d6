package farm

// Why an order is ignored, in the words that its bot is sent.
const (
	notForLoadout = "the loadout phase takes only item and upgrade, so the whole action is ignored"
	notForMove    = "the move phase takes only move, so the whole action is ignored"
	notForAction  = "the action phase takes only buy, plant, harvest or useItem, so the whole action is ignored"
	severalOrders = "give only one of buy, plant, harvest and useItem; an empty list or false counts too"

	unknownItem    = "no such item; choose rainTotem, fertilityIdol, pesticide, scarecrow, deliveryDrone or coffeeThermos"
	unknownUpgrade = "no such upgrade; choose backpack, scythe, loyaltyCard, longerLegs, rabbitsFoot, seedAPult or spyglass"
	unknownCrop    = "no such crop; choose potato, corn, grape, joganFruit, peanut, quadrotriticale, duchamFruit or goldenCorn"
	notBoth        = "these rules allow an item or an upgrade, not both; you keep the upgrade"

	offBoard    = "the tile is off the board"
	tooFar      = "the tile is farther than your speed (in Manhattan distance), so you stay where you are"
	nearFarmer  = "the tile is within the other farmer's protection radius"
	nearCrow    = "the tile is guarded by the other farmer's scarecrow"
	namedTwice  = "an earlier entry names the same tile"
	orderVoided = "the whole order is ignored, because it has a bad entry"

	beyondPlanting = "the tile is outside your plant radius (in Manhattan distance)"
	occupied       = "the tile already has a crop"
	noSeed         = "you have no seed of that kind left"
	onGrass        = "nothing grows on grass or the grocer"
	onInfertile    = "the band has left that row infertile"

	beyondHarvesting = "the tile is outside your harvest radius (in Manhattan distance)"
	noCrop           = "the tile has no crop"
	unripe           = "the crop is not ripe"
	handsFull        = "you can carry no more; sell at the grocer"

	awayFromGrocer = "you are not on a grocer tile and have no working drone"
	negativeCount  = "the count is negative"
	tooExpensive   = "you cannot afford that many seeds"
	tooHeavy       = "you cannot carry that many seeds"
	afterFailure   = "dropped, because an earlier entry failed"

	noItem   = "you took no item"
	usedItem = "your item is already used"
)
