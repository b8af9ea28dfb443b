local guose = sgs.skill("jie_guose")

--- The two ways of using the skill share one limit.
---@param me Player
---@return boolean
local function is_unused(me)
  return #me:history("skill_used", { skill = guose, within = "phase" }) == 0
end

guose:convert({ into = "indulgence", cards = { suit = "diamond" }, at_will = true, when = is_unused })

guose:on("card_finished", {
  card = { via = guose },
  silent = true,
  run = function(me)
    me:draw(1)
  end,
})

guose:active({
  prompt = "lift_indulgence",
  when = is_unused,
  discard = { suit = "diamond" },
  targets = {
    where = function(_, target)
      return target.delayed:any("indulgence")
    end,
  },
  run = function(me, choice)
    me:discard(choice.target.delayed:find("indulgence"))
    me:draw(1)
  end,
})
