resource "example_instance" "web" {
  name  = "web"
  image = "debian-31"
}
