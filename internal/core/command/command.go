// Package command knows how the Terraform command that started this process was called.
package command

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const defaultParallelism = 10

// Parallelism returns how many resources Terraform has in hand at once. The protocol does not
// say, so it comes from the command's arguments, as far as the system shows those.
var Parallelism = sync.OnceValue(func() int {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" {
		return defaultParallelism
	}
	return parallelism(arguments(os.Getppid()), os.Getenv)
})

var (
	subcommand      = regexp.MustCompile(`\x00(plan|apply|destroy)(\x00|$)`)
	parallelismFlag = regexp.MustCompile(`(?:^|[\s\x00"'])--?parallelism[=\s\x00"']+(\d+)`)
)

// parallelism takes arguments that are separated by zero bytes. Terraform puts those from the
// environment before them, and the last flag counts.
func parallelism(arguments string, getenv func(string) string) int {
	name := "plan"
	if m := subcommand.FindStringSubmatch(arguments); m != nil {
		name = m[1]
	}
	n := defaultParallelism
	for _, m := range parallelismFlag.FindAllStringSubmatch(strings.Join([]string{getenv("TF_CLI_ARGS_" + name), getenv("TF_CLI_ARGS"), arguments}, " "), -1) {
		n, _ = strconv.Atoi(m[1]) // Terraform has accepted it
	}
	return n
}
