package flight

import (
	"crypto/sha256"
)

// generation is half the number of answers that a Group keeps.
const generation = 50_000

// cache drops its older half when it is full. An answer that is used again
// moves to the newer half.
type cache struct{ newer, older map[key]Answer }

func (c *cache) get(k key) (Answer, bool) {
	answer, ok := c.newer[k]
	if !ok {
		if answer, ok = c.older[k]; ok {
			c.put(k, answer)
		}
	}
	return answer, ok
}

func (c *cache) put(k key, answer Answer) {
	if c.newer == nil || len(c.newer) >= generation {
		c.newer, c.older = map[key]Answer{}, c.newer
	}
	c.newer[k] = answer
}

// Digest returns a cache key for text, which is small however long the text is.
func Digest(text string) any {
	if len(text) <= 128 {
		return text
	}
	return sha256.Sum256([]byte(text))
}
