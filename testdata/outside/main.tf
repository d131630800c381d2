variable "image" {}

resource "outside_server" "web" {
  image = var.image
}
