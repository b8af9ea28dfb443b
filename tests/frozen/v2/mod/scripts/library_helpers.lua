-- The functions that the libraries have from FreeKill and Luau.
local function is_even(number)
  return number % 2 == 0
end

sgs.skill("library_helpers"):active({
  limit = "phase",
  run = function(me)
    local numbers = table.connect({ 1, 2 }, { 3 })
    table.insertIfNeed(numbers, 4)
    table.insertTable(numbers, { 5 })
    table.insertTableIfNeed(numbers, table.connectIfNeed({ 5 }, { 6 }))
    table.removeOne(numbers, 1)
    assert(table.contains(numbers, 6) and table.indexOf(numbers, 2) == 1)
    assert(table.find(numbers, is_even) == 2 and table.every(table.filter(numbers, is_even), is_even))
    assert(table.concat(table.map(table.reverse(table.slice(numbers, 1, 3)), tostring)) == "32")
    table.forEach(table.simpleClone(table.clone(numbers)), assert)
    table.shuffle(numbers)
    assert(table.contains(numbers, table.random(numbers)))

    local word = ("slash|jink"):split("|")[1]
    assert(word:startsWith("sl") and word:endsWith("sh"))
    assert(not xpcall(error, tostring, {}))
    me:draw(math.tointeger(math.clamp(math.round(#numbers / 3), 1, 3)))
  end,
})
