provider "example" {
  region = "nort" # error: region "nort" ... "north"
}

resource "example_role" "app" {
  name = "app"
}
