local avatars = require("avatars")

sgs.skill("xinsheng"):on("damage_taken", {
  each = "point",
  when = function()
    return #avatars.available() > 0
  end,
  run = avatars.draw,
})
