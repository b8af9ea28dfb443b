local summons = require("standard:summons")

sgs.skill("qinwang", { lord = true }):convert({
  into = "slash",
  discard = 1,
  when = summons.possible("shu"),
  attempt = function(me, need)
    local supplier = summons.find_supplier(me, need, "shu", "slash")
    if supplier then
      supplier:draw(1)
    end
  end,
})
