// The few things that every script does with the page.

export const browserIsNewEnough = "timeout" in AbortSignal && CSS.supports("selector(:has(a))");

/** Whether the scripts can run, which needs htmx too. Otherwise the page keeps its plain forms. */
export const browserIsSupported = () => browserIsNewEnough && "htmx" in window;

/**
 * Returns the element that matches, and throws if there is none.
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

/**
 * Makes an element. Its children are added as text or nodes, never as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Listens on the document, so that it also serves elements that arrive later.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), event);
  });
}
