// Shows a widget in a <div> that is the whole body, as the model does, and returns the computed style of each of its elements.
(code => {
  document.head?.remove() // the model's page has none, which :first-child would notice
  document.body.innerHTML = '<div></div>'
  const root = document.body.firstChild
  root.innerHTML = code
  const channels = text => {
    const [r, g, b, a = 1] = text.match(/[\d.]+/g).map(Number)
    return [r, g, b, 255 * a]
  }
  return [...root.querySelectorAll('*')].map(element => {
    const style = getComputedStyle(element)
    let opacity = 1, undisplayed = false
    for (let e = element; e; e = e.parentElement) {
      opacity *= getComputedStyle(e).opacity
      undisplayed ||= getComputedStyle(e).display === 'none'
    }
    return {
      Color: channels(style.color),
      Background: channels(style.backgroundColor),
      Fill: channels(style.fill === 'currentcolor' ? style.color : style.fill),
      FontSize: parseFloat(style.fontSize),
      FontWeight: Number(style.fontWeight),
      LetterSpacing: parseFloat(style.letterSpacing) || 0,
      Opacity: opacity,
      Invisible: style.visibility !== 'visible',
      Undisplayed: undisplayed,
    }
  })
})
