// Command bout runs bot-programming contests.
package main

import (
	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/games"
)

func main() { bout.Main(games.All()...) }
