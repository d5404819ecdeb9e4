export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// Children are added as text or nodes, never as HTML.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (properties, ...children) => make("button", { type: "button", ...properties }, ...children);

// Listens on the document, so that it also serves elements that arrive later.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const announce = (type, target = document) => target.dispatchEvent(new Event(type, { bubbles: true }));

// A browser that refuses storage still keeps things while the page is open.
export let storage = {};
try {
  localStorage.probe = "";
  delete localStorage.probe;
  storage = localStorage;
} catch {}

/** Whether this browser can run the scripts. Any other is left with the plain forms. */
export const capable = "timeout" in AbortSignal && CSS.supports("selector(:has(a))");

/**
 * The element that a template is known to hold.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {Found}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`Nothing matches ${selector}`);
  return /** @type {Found} */ (element);
}

/**
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {Found[]}
 */
export function findAll(selector, root = document) {
  return /** @type {Found[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A fresh copy of the element in a `<template>`.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function copyOf(selector, root = document) {
  const template = /** @type {HTMLTemplateElement} */ (find(selector, root));
  return find("*", document.importNode(template.content, true));
}
