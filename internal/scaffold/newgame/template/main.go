// Command mygame plays, shows and hosts the game mygame. It has all of bout's commands.
package main

import (
	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/internal/scaffold/newgame/template/games/mygame"
)

func main() { bout.Main(bout.NewGame(mygame.Def(), mygame.House(), nil)) }
