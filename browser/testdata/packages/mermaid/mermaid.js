// A stand-in that fails as Mermaid does: it makes an error, draws its picture, and rejects with a plain object.
const error = new Error("Parse error on line 3:\n...: makes  TRIP ||-- CREW  CREW ||--o{ S\n----------------------^\nExpecting 'ONLY_ONE', got 'NAME'");
const holder = document.querySelector(".mermaid");
holder.innerHTML = '<svg aria-roledescription="error"><text y="20"></text></svg>';
holder.querySelector("text").textContent = "Syntax error in text";
Promise.reject({ message: error.message, error });
