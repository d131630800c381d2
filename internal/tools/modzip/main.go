// Modzip packs a module as the go command would download it, and refuses a file
// that a module may not have.
//
//	modzip FOLDER MODULE VERSION > VERSION.zip
package main

import (
	"log"
	"os"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: modzip FOLDER MODULE VERSION")
	}
	if err := zip.CreateFromDir(os.Stdout, module.Version{Path: os.Args[2], Version: os.Args[3]}, os.Args[1]); err != nil {
		log.Fatal("modzip: ", err)
	}
}
