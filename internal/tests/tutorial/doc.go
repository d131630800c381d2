// Package tutorial holds only tests, which follow docs/tutorial.md in an empty folder with the real CLI.
//
// Each fenced block of the page is a step:
//
//   - A go or hcl block is a whole file. The text before it ends with the file's name and a colon.
//   - A diff block changes the file that is named in the same way.
//   - An sh block is a script, which must succeed.
//   - In a console block, a line that starts with "$ " is a command, and the lines below it are all
//     of its output. A line "..." stands for any number of lines. The command must fail if the page
//     shows an "Error: " line, and else succeed.
//   - A command that ends with "# leave this running" runs until the test ends.
package tutorial
