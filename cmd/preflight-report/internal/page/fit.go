package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxComment is the most bytes of Markdown. GitHub refuses a comment of over 65,536 characters, and a
// script may add a few lines of its own.
const maxComment = 64_000

const cutNotice = "\n_This section is cut to fit in a comment. Lines left out: %d. Run `preflight-report` without `-markdown` to see them._\n"

// fit joins the sections within maxComment. The short ones stay whole, and the long ones share the rest
// equally, so that no section can push another out.
func fit(sections []string) string {
	room, share := maxComment, 0
	byLength := slices.SortedFunc(slices.Values(sections), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for i, section := range byLength {
		share = room / (len(sections) - i)
		if len(section) > share {
			break
		}
		room -= len(section)
	}
	var page strings.Builder
	for _, section := range sections {
		page.WriteString(cut(section, share))
	}
	return page.String()
}

// cut returns the lines that fit in most bytes, with a notice of how many do not.
func cut(section string, most int) string {
	if len(section) <= most {
		return section
	}
	longestNotice := fmt.Sprintf(cutNotice, len(section))
	end := strings.LastIndexByte(section[:most-len(longestNotice)], '\n') + 1
	return section[:end] + fmt.Sprintf(cutNotice, strings.Count(section[end:], "\n"))
}
