local restless = sgs.skill("restless", { compulsory = true })

local function draw(me)
  me:draw(1)
end

restless:on({ "turned_over", "chain_changed" }, { run = draw })
restless:on("attribute_changed", { name = "kingdom", run = draw })
