// A bot that passes. The types of the view and the action are in game.go.
package main

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules Rules
}

func main() {
	Run(func(setup Setup) Player { return &Bot{rules: setup.Rules} })
}

// Act decides one step.
func (b *Bot) Act(view *View, turn *Turn) Action {
	var action Action
	return action
}
